/* The randomized algorithm on a full tree with a MIN root, as a C programmer would write it. */
#include <stdint.h>

static uint64_t bits = 0x2545F4914F6CDD1D;
static int64_t cost;

static inline uint32_t below(uint32_t n) {
    bits = bits * 6364136223846793005u + 1442695040888963407u;
    return (bits >> 32) * n >> 32;
}

static int binary(const int8_t *leaves, int64_t size, int deciding) {
    if (size == 1) return cost++, *leaves;
    int64_t half = size / 2, first = below(2) * half;
    if (binary(leaves + first, half, !deciding) == deciding) return deciding;
    return binary(leaves + half - first, half, !deciding);
}

static int general(const int8_t *leaves, const int64_t *sizes, int d, int deciding) {
    if (!*sizes) return cost++, *leaves;
    int waiting[16];
    for (int i = 0; i < d; i++) waiting[i] = i;
    for (int left = d; left; left--) {
        int pick = below(left), child = waiting[pick];
        waiting[pick] = waiting[left - 1];
        if (general(leaves + child * *sizes, sizes + 1, d, !deciding) == deciding) return deciding;
    }
    return !deciding;
}

void simulate(const int8_t *leaves, int size, int d, int runs, int64_t *costs) {
    int64_t sizes[40] = {size / d}; /* of a child, on each level */
    for (int level = 1; level < 40; level++) sizes[level] = sizes[level - 1] / d;
    while (runs--) {
        cost = 0;
        d == 2 ? binary(leaves, size, 0) : general(leaves, sizes, d, 0);
        costs[runs] = cost;
    }
}
