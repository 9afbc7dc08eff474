// Writes the trace of a watched C or C++ program. trace.rs has the format, and plan.rs the plan.
// It is built in the program's own language, so it must be valid in both.
#define _DEFAULT_SOURCE
#include <signal.h>
#include <stdbool.h>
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

enum { MOST_TOKENS = 8000, DEEPEST = 7, MOST_PROBES = 1 << 16, MOST_SLOTS = 1 << 14 };
enum Status { UNASKED, WANTED, UNWANTED };
// Brackets and the unknown are the lowest numbers.
static const long long SIGN = -0x7fffffffffffffffLL;

struct Slot {
    enum Status status;
    long long *tokens;
    int count;
};

// All are zero before any constructor of the program's runs.
static FILE *trace;
static bool has_begun, is_always[MOST_PROBES];
static long long clip, firings, from, to, room, goes_on, visits, fired[MOST_PROBES], tokens[MOST_TOKENS];
static int count, depth, globals;
static void (*reports[MOST_SLOTS])(void);
static struct Slot slots[MOST_SLOTS], *slot;
static const char *name, *wanted;

// The library's own buffer takes a lock for each write.
static char held[1 << 16];
static size_t held_bytes;

static void flush(void) { fwrite(held, 1, held_bytes, trace), held_bytes = 0; }

static void emit(char letter) {
    if (held_bytes == sizeof held) flush();
    held[held_bytes++] = letter, room--;
}

static void finish(const char *word) {
    if (trace) flush(), fputs(word, trace), fclose(trace);
    trace = NULL;
}

static void on_leaving(void) { finish("end\n"); }

static void on_crash(int number) {
    on_leaving();
    signal(number, SIG_DFL);
    raise(number);
}

static void start(void) {
    has_begun = true;
    char *rest = getenv("TWINBOARD_PLAN");
    long long *fields[] = {&clip, &firings, &from, &to, &room, &goes_on};
    for (int i = 0; i < 6; i++) *fields[i] = strtoll(rest, &rest, 10);
    while (*rest) is_always[strtol(rest, &rest, 10) % MOST_PROBES] = true;
    wanted = getenv("TWINBOARD_VARIABLES");
    trace = fopen(getenv("TWINBOARD_TRACE"), "wb");
    atexit(on_leaving);
    const int crashes[] = {SIGSEGV, SIGABRT, SIGFPE, SIGILL};
    for (int i = 0; i < 4; i++) signal(crashes[i], on_crash);
}

static void emit_number(long long value, char after) {
    char digits[24], *first = digits + sizeof digits;
    *--first = after;
    unsigned long long size = value < 0 ? 0ULL - value : value;
    do *--first = '0' + size % 10; while (size /= 10);
    if (value < 0) *--first = '-';
    while (first < digits + sizeof digits) emit(*first++);
}

static void sign(char letter) { twinboard_number(SIGN + letter); }

void twinboard_global(void (*report)(void)) { reports[globals++ % MOST_SLOTS] = report; }

int twinboard_at(int probe) {
    if (!has_begun) start();
    if (trace && room < 0) {
        finish("full\n");
        if (!goes_on) _Exit(0);
    }
    if (!trace) return false;
    probe %= MOST_PROBES;
    bool dumps = fired[probe]++ < firings || is_always[probe] || (from <= visits && visits < to);
    visits++;
    emit_number(probe, dumps ? '!' : ' ');
    for (int i = 0; dumps && i < globals; i++) reports[i]();
    return dumps;
}

int twinboard_begin(int number, const char *own_name) {
    slot = slots + number % MOST_SLOTS, name = own_name, count = depth = 0;
    if (slot->status == UNASKED) {
        char word[256];
        snprintf(word, sizeof word, " %s ", name);
        slot->status = *wanted == '*' || strstr(wanted, word) ? WANTED : UNWANTED;
    }
    return slot->status == WANTED;
}

void twinboard_end(void) {
    if (count == MOST_TOKENS) slot->status = UNWANTED, count = 0;
    size_t bytes = count * sizeof *tokens;
    if (count == slot->count && !memcmp(tokens, slot->tokens, bytes)) return;
    slot->tokens = (long long *) memcpy(realloc(slot->tokens, bytes + 1), tokens, bytes);
    slot->count = count;
    emit('=');
    for (const char *letter = name; *letter; letter++) emit(*letter);
    emit(' ');
    for (int i = 0; i < count; i++) {
        if (tokens[i] < SIGN + 128) emit((char) (tokens[i] - SIGN));
        else emit_number(tokens[i], ' ');
    }
    emit('\n');
}

void twinboard_number(long long value) {
    if (count < MOST_TOKENS) tokens[count++] = value < SIGN + 32 ? SIGN + '?' : value;
}

void twinboard_unknown(void) { sign('?'); }

int twinboard_open(char bracket, int is_long) {
    sign(bracket);
    depth++;
    return depth > DEEPEST || count == MOST_TOKENS ? 0 : is_long && depth <= 2 ? clip * clip : clip;
}

void twinboard_close(char bracket) { sign(bracket), depth--; }

int twinboard_is_readable(const void *start, unsigned long long bytes) {
#ifdef _WIN32
    return start && !IsBadReadPtr(start, bytes);
#else
    static size_t known[64], page_bytes;
    if (!page_bytes) page_bytes = sysconf(_SC_PAGESIZE);
    size_t first = (size_t) start / page_bytes, last = first + ((size_t) start % page_bytes + bytes) / page_bytes;
    for (size_t page = first; page <= last; page++) {
        if (page < 16) return false;
        if (known[page % 64] != page && msync((void *) (page * page_bytes), page_bytes, MS_ASYNC)) return false;
        known[page % 64] = page;
    }
    return true;
#endif
}
