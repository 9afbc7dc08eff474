// Writes the trace of a watched C or C++ program. trace.rs has the format, and plan.rs the plan.
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#ifdef _WIN32
#include <windows.h>
#else
#include <sys/mman.h>
#include <unistd.h>
#endif

#include "probe.h"

namespace twinboard {
namespace {

const int MOST_TOKENS = 8000, DEEPEST = 7, MOST_PROBES = 1 << 16, MOST_SLOTS = 1 << 14;
// Brackets and the unknown are the lowest numbers.
const long long SIGN = -0x7fffffffffffffffLL;

struct Slot {
    enum { UNASKED, WANTED, UNWANTED } status;
    long long *tokens;
    int count;
};

// All are zero before any constructor of the program's runs.
FILE *trace;
bool has_begun, is_always[MOST_PROBES];
long long clip, firings, from, to, room, goes_on, visits, fired[MOST_PROBES], tokens[MOST_TOKENS];
int count, depth, globals;
void (*reports[MOST_SLOTS])();
Slot slots[MOST_SLOTS], *slot;
const char *name, *wanted;

// The library's own buffer takes a lock for each write.
char held[1 << 16];
size_t held_bytes;

void flush() { fwrite(held, 1, held_bytes, trace), held_bytes = 0; }

void emit(char letter) {
    if (held_bytes == sizeof held) flush();
    held[held_bytes++] = letter, room--;
}

void finish(const char *word) {
    if (trace) flush(), fputs(word, trace), fclose(trace);
    trace = NULL;
}

void on_exit() { finish("end\n"); }

void on_crash(int number) {
    on_exit();
    signal(number, SIG_DFL);
    raise(number);
}

void start() {
    has_begun = true;
    char *rest = getenv("TWINBOARD_PLAN");
    long long *fields[] = {&clip, &firings, &from, &to, &room, &goes_on};
    for (long long *field : fields) *field = strtoll(rest, &rest, 10);
    while (*rest) is_always[strtol(rest, &rest, 10) % MOST_PROBES] = true;
    wanted = getenv("TWINBOARD_VARIABLES");
    trace = fopen(getenv("TWINBOARD_TRACE"), "wb");
    atexit(on_exit);
    const int crashes[] = {SIGSEGV, SIGABRT, SIGFPE, SIGILL};
    for (int number : crashes) signal(number, on_crash);
}

void write(long long value, char after) {
    char digits[24], *first = digits + sizeof digits;
    *--first = after;
    unsigned long long size = value < 0 ? 0ULL - value : value;
    do *--first = '0' + size % 10; while (size /= 10);
    if (value < 0) *--first = '-';
    while (first < digits + sizeof digits) emit(*first++);
}

void sign(char letter) { number(SIGN + letter); }

}

Global::Global(void (*report)()) { reports[globals++ % MOST_SLOTS] = report; }

bool at(int probe) {
    if (!has_begun) start();
    if (trace && room < 0) {
        finish("full\n");
        if (!goes_on) _Exit(0);
    }
    if (!trace) return false;
    probe %= MOST_PROBES;
    bool dumps = fired[probe]++ < firings || is_always[probe] || (from <= visits && visits < to);
    visits++;
    write(probe, dumps ? '!' : ' ');
    for (int i = 0; dumps && i < globals; i++) reports[i]();
    return dumps;
}

bool begin(int number, const char *own_name) {
    slot = slots + number % MOST_SLOTS, name = own_name, count = depth = 0;
    if (slot->status == Slot::UNASKED) {
        char word[256];
        snprintf(word, sizeof word, " %s ", name);
        slot->status = *wanted == '*' || strstr(wanted, word) ? Slot::WANTED : Slot::UNWANTED;
    }
    return slot->status == Slot::WANTED;
}

void end() {
    if (count == MOST_TOKENS) slot->status = Slot::UNWANTED, count = 0;
    size_t bytes = count * sizeof *tokens;
    if (count == slot->count && !memcmp(tokens, slot->tokens, bytes)) return;
    slot->tokens = (long long *) memcpy(realloc(slot->tokens, bytes + 1), tokens, bytes);
    slot->count = count;
    emit('=');
    for (const char *letter = name; *letter; letter++) emit(*letter);
    emit(' ');
    for (int i = 0; i < count; i++) {
        if (tokens[i] < SIGN + 128) emit(char(tokens[i] - SIGN));
        else write(tokens[i], ' ');
    }
    emit('\n');
}

void number(long long value) {
    if (count < MOST_TOKENS) tokens[count++] = value < SIGN + 32 ? SIGN + '?' : value;
}

void unknown() { sign('?'); }

int open(char bracket, bool is_long) {
    sign(bracket);
    depth++;
    return depth > DEEPEST || count == MOST_TOKENS ? 0 : is_long && depth <= 2 ? clip * clip : clip;
}

void close(char bracket) { sign(bracket), depth--; }

bool is_readable(const void *start, unsigned long long bytes) {
#ifdef _WIN32
    return start && !IsBadReadPtr(start, bytes);
#else
    static size_t known[64], page_bytes = sysconf(_SC_PAGESIZE);
    size_t first = (size_t) start / page_bytes, last = first + ((size_t) start % page_bytes + bytes) / page_bytes;
    for (size_t page = first; page <= last; page++) {
        if (page < 16) return false;
        if (known[page % 64] != page && msync((void *) (page * page_bytes), page_bytes, MS_ASYNC)) return false;
        known[page % 64] = page;
    }
    return true;
#endif
}

}
