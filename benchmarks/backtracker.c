/* The baseline that everyone can run: plain bitmask backtracking, on one thread.
 *
 *     backtracker count N    the number of solutions, using the mirror symmetry
 *     backtracker list N     every solution, in the text of `queenkit list N`
 */
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static int n, placed[32];
static uint32_t every_column;

static uint64_t count(uint32_t columns, uint32_t left, uint32_t right, uint32_t allowed) {
    if (columns == every_column) return 1;
    uint64_t found = 0;
    for (uint32_t open = allowed & ~(columns | left | right); open; open &= open - 1) {
        uint32_t queen = open & -open;
        found += count(columns | queen, (left | queen) >> 1, (right | queen) << 1, every_column);
    }
    return found;
}

static void print_solution(void) {
    char line[3 * 32], *end = line;
    for (int row = 0; row < n; row++) {
        if (placed[row] > 9) *end++ = '0' + placed[row] / 10;
        *end++ = '0' + placed[row] % 10;
        *end++ = row < n - 1 ? ' ' : '\n';
    }
    fwrite(line, 1, end - line, stdout);
}

static void list(int row, uint32_t columns, uint32_t left, uint32_t right) {
    if (row == n) print_solution();
    for (uint32_t open = every_column & ~(columns | left | right); open; open &= open - 1) {
        uint32_t queen = open & -open;
        placed[row] = __builtin_ctz(open);
        list(row + 1, columns | queen, (left | queen) >> 1, (right | queen) << 1);
    }
}

int main(int argc, char **argv) {
    if (argc != 3 || (n = atoi(argv[2])) < 1 || n > 27) {
        fputs("usage: backtracker count|list N, with N from 1 to 27\n", stderr);
        return 2;
    }
    every_column = (1u << n) - 1;
    if (strcmp(argv[1], "list") == 0) {
        list(0, 0, 0, 0);
    } else {
        uint64_t left_half = count(0, 0, 0, (1u << n / 2) - 1);
        uint64_t middle = n % 2 ? count(0, 0, 0, 1u << n / 2) : 0;
        printf("%llu\n", (unsigned long long)(2 * left_half + middle));
    }
    return 0;
}
