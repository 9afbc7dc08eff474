// What a watched copy calls. It includes nothing, since any header would add names that the
// program may have taken for its own.
namespace twinboard {

bool at(int probe);
bool begin(int slot, const char *name);
void end();
void number(long long value);
void unknown();
// Returns how many elements are wanted. A long list is one that may hold a board row after row.
int open(char bracket, bool is_long);
void close(char bracket);
bool is_readable(const void *start, unsigned long long bytes);
struct Global {
    explicit Global(void (*report)());
};

template <int N> struct Rank : Rank<N - 1> {};
template <> struct Rank<0> {};
template <bool> struct If {};
template <> struct If<true> { typedef void Then; };
template <class T> struct IsRow { enum { value = 0 }; };
template <class T, decltype(sizeof 0) N> struct IsRow<T[N]> { enum { value = 1 }; };
template <class T> struct IsRow<T *> { enum { value = 1 }; };
template <class T> struct IsRow<const T> : IsRow<T> {};
template <class T, decltype(sizeof 0) N> struct IsRow<const T[N]> { enum { value = 1 }; };
template <int> void get();
template <class T> void put(const T &value);

template <class T> void elements(const T *first, long long count) {
    long long wanted = open('(', !IsRow<T>::value && count > 50);
    for (long long i = 0; i < count && i < wanted; i++) put(first[i]);
    close(')');
}

template <class T> void show(const T &, Rank<0>) { unknown(); }

template <class T> auto show(const T &value, Rank<1>) -> decltype(void(static_cast<long long>(value))) {
    number(static_cast<long long>(value));
}

template <int N> struct Parts {
    template <class T> static void of(const T &value) { Parts<N - 1>::of(value), put(get<N - 1>(value)); }
};
template <> struct Parts<0> {
    template <class T> static void of(const T &) {}
};
template <template <class...> class T, class... A>
auto show(const T<A...> &value, Rank<2>) -> decltype(void(get<0>(value))) {
    if (open('(', false)) Parts<sizeof...(A)>::of(value);
    close(')');
}

template <class T> auto show(const T &value, Rank<3>) -> decltype(void(sizeof(typename T::container_type))) {
    struct Inside : T {
        static const typename T::container_type &of(const T &outer) { return outer.*&Inside::c; }
    };
    put(Inside::of(value));
}

template <class T> auto show(const T &value, Rank<4>) -> decltype(void(value.begin() != value.end())) {
    int wanted = open('(', true);
    for (auto it = value.begin(); it != value.end() && wanted-- > 0; ++it) put(*it);
    close(')');
}

template <class T> auto show(const T &value, Rank<5>) -> decltype(void(sizeof(typename T::mapped_type))) {
    int wanted = open('{', true);
    for (auto it = value.begin(); it != value.end() && wanted-- > 0; ++it) put(it->first), put(it->second);
    close('}');
}

// Nothing says how much lies behind a pointer, so only plain memory is read, and with care.
template <class T> struct IsPlain { enum { value = __is_trivially_copyable(T) }; };
template <class T, int = sizeof(T)> auto show(T *const &first, Rank<6>) -> typename If<IsPlain<T>::value>::Then {
    int wanted = open('(', !IsRow<T>::value && !__is_class(T));
    for (int i = 0; i < wanted && is_readable((const void *) (first + i), sizeof(T)); i++) put(first[i]);
    close(')');
}

template <class T, decltype(sizeof 0) N> void show(const T (&row)[N], Rank<7>) { elements(row, N); }

template <class T> auto show(const T &value, Rank<8>) -> decltype(value.twinboard_fields()) {
    if (open('(', false)) value.twinboard_fields();
    close(')');
}

template <class T> void put(const T &value) { show(value, Rank<8>()); }

template <class T> void variable(int slot, const char *name, const T &value) {
    if (begin(slot, name)) put(value), end();
}

// A local array may have sizes that are known only at run time, and no template takes those.
template <class T> void block(const T *first, const long long *bytes, int depth) {
    if (depth == 1) return elements(first, bytes[0] / sizeof(T));
    long long wanted = open('(', false);
    for (long long i = 0; i < wanted && bytes[1] && i < bytes[0] / bytes[1]; i++)
        block(first + i * (bytes[1] / sizeof(T)), bytes + 1, depth - 1);
    close(')');
}

template <class T, class... Sizes> void array(int slot, const char *name, const T *first, Sizes... sizes) {
    const long long bytes[] = {(long long) sizes...};
    if (begin(slot, name)) block(first, bytes, sizeof...(sizes)), end();
}

}
