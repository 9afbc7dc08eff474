// Prints the sum of a list of numbers.
#include <iostream>

int main() {
    int count, sum = 0;
    std::cin >> count;
    for (int number; count-- && std::cin >> number;) sum += number;
    std::cout << sum << '\n';
}
