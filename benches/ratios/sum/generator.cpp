// Prints a short list of numbers, from the seed that is its argument.
#include <cstdio>
#include <cstdlib>

int main(int, char** arguments) {
    srand(strtoul(arguments[1], nullptr, 10));
    int count = 1 + rand() % 20;
    printf("%d\n", count);
    while (count--) printf("%d%c", rand() % 1000, count ? ' ' : '\n');
}
