// What a watched copy calls. It includes nothing, since any header would add names that the
// program may have taken for its own.
int twinboard_at(int probe);
int twinboard_begin(int slot, const char *name);
void twinboard_end(void);
void twinboard_number(long long value);
void twinboard_unknown(void);
// Returns how many elements are wanted. A long list is one that may hold a board row after row.
int twinboard_open(char bracket, int is_long);
void twinboard_close(char bracket);
int twinboard_is_readable(const void *start, unsigned long long bytes);
void twinboard_global(void (*report)(void));

#ifndef __cplusplus
// The lowest number stands for anything that is none.
#define twinboard_put(value) twinboard_number(_Generic((value), _Bool: (value), char: (value), \
    signed char: (value), unsigned char: (value), short: (value), unsigned short: (value), \
    int: (value), unsigned: (value), long: (value), unsigned long: (value), long long: (value), \
    unsigned long long: (value), default: -0x7fffffffffffffffLL))
#else
#define twinboard_put ::twinboard::put
namespace twinboard {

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
    long long wanted = twinboard_open('(', !IsRow<T>::value && count > 50);
    for (long long i = 0; i < count && i < wanted; i++) put(first[i]);
    twinboard_close(')');
}

template <class T> void show(const T &, Rank<0>) { twinboard_unknown(); }

template <class T> auto show(const T &value, Rank<1>) -> decltype(void(static_cast<long long>(value))) {
    twinboard_number(static_cast<long long>(value));
}

template <int N> struct Parts {
    template <class T> static void of(const T &value) { Parts<N - 1>::of(value), put(get<N - 1>(value)); }
};
template <> struct Parts<0> {
    template <class T> static void of(const T &) {}
};
template <template <class...> class T, class... A>
auto show(const T<A...> &value, Rank<2>) -> decltype(void(get<0>(value))) {
    if (twinboard_open('(', false)) Parts<sizeof...(A)>::of(value);
    twinboard_close(')');
}

template <class T> auto show(const T &value, Rank<3>) -> decltype(void(sizeof(typename T::container_type))) {
    struct Inside : T {
        static const typename T::container_type &of(const T &outer) { return outer.*&Inside::c; }
    };
    put(Inside::of(value));
}

template <class T> auto show(const T &value, Rank<4>) -> decltype(void(value.begin() != value.end())) {
    int wanted = twinboard_open('(', true);
    for (auto it = value.begin(); it != value.end() && wanted-- > 0; ++it) put(*it);
    twinboard_close(')');
}

template <class T> auto show(const T &value, Rank<5>) -> decltype(void(sizeof(typename T::mapped_type))) {
    int wanted = twinboard_open('{', true);
    for (auto it = value.begin(); it != value.end() && wanted-- > 0; ++it) put(it->first), put(it->second);
    twinboard_close('}');
}

// Nothing says how much lies behind a pointer, so only plain memory is read, and with care.
template <class T> struct IsPlain { enum { value = __is_trivially_copyable(T) }; };
template <class T, int = sizeof(T)> auto show(T *const &first, Rank<6>) -> typename If<IsPlain<T>::value>::Then {
    int wanted = twinboard_open('(', !IsRow<T>::value && !__is_class(T));
    for (int i = 0; i < wanted && twinboard_is_readable((const void *) (first + i), sizeof(T)); i++) put(first[i]);
    twinboard_close(')');
}

template <class T, decltype(sizeof 0) N> void show(const T (&row)[N], Rank<7>) { elements(row, N); }

template <class T> auto show(const T &value, Rank<8>) -> decltype(value.twinboard_fields()) {
    if (twinboard_open('(', false)) value.twinboard_fields();
    twinboard_close(')');
}

template <class T> void put(const T &value) { show(value, Rank<8>()); }

}
#endif
