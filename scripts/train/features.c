/* The same features as bot/computer/net/features.py, which explains them. A test holds the two equal.
   layout.h is written from bot/computer/net/layout.py and the rules by native.py. */

#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include "layout.h"

_Static_assert(OBJECTIVE_COUNT == 10, "teach the new objective to describe() and deal()");
_Static_assert(TOOL_COUNT == 14, "teach the new tool to Position, describe(), turns.c and deal()");

/* An objective goes by its index in known_cards.py: first the lines, then the sets, then the diagonals. */
enum { NONE = 30, MOST_ACTIVE = 330, FIRST_SET = 4, DIAGONALS = 9 };

static _Noreturn void unknown(const char *card, int number) {
    fprintf(stderr, "The trainer doesn't know %s %d\n", card, number);
    abort();
}

typedef struct {
    int8_t grid[20], wheel[10], printed[2][20]; /* printed: masks of colors, then of values */
    int8_t objectives[3], colors[2], secret_cells[20], has_cells;
    int8_t left, players, place, tokens, tool_costs[15], color_share, gap_cost, wheels;
    int8_t track[5]; /* for each color, a mask of its values on the round track */
} Position;

typedef struct { int count; uint16_t rows[MOST_ACTIVE]; int8_t scored[SOURCES]; } Active;

#define EACH(i, n) for (int i = 0; i < (n); i++)
#define MIN(a, b) ((a) < (b) ? (a) : (b))
#define MAX(a, b) ((a) > (b) ? (a) : (b))
#define POP __builtin_popcount
#define TOP(mask) (31 - __builtin_clz(mask))
#define SINGLE(mask) ((mask) & ((mask) - 1) ? 0 : (mask))
#define AROUND(table, cell, of) (of[table[cell][0]] | of[table[cell][1]] | of[table[cell][2]] | of[table[cell][3]])
#define COUNT(table, cell, of) (of[table[cell][0]] + of[table[cell][1]] + of[table[cell][2]] + of[table[cell][3]])
#define EMIT(row) (active->rows[active->count++] = base + (row))
#define GAPS(c) for (int g_ = 0, c; g_ < s->gaps && (c = s->gap[g_], 1); g_++)

/* Holds what is known of each cell. Index 20 stands for "off the window", and is always zero. */
typedef struct {
    int own[2][21], hard[2][21], soft[2][21], good[2][21], empty[21], reach[21], gap[20], gaps;
    int stake[20], urgency[20]; /* how many live lines cross the cell, and the fewest gaps that one of them has */
    int live[4], spoiled;       /* each line objective's live lines, as bits; the dead lines with at most one gap */
    int wanted[2], lone[21];    /* the colors and values that a next set lacks; the colors of dice on no diagonal */
    int line_dice[3][20], line_gain[3][20], set_dice[3], set_gain[3]; /* what serves each objective, and how much */
} Survey;

static inline uint32_t fitting(int colors, int values) { return SPREAD[colors] * values; }
static inline int kind(int colors, int values) { return colors && values ? POP(colors) * 6 + POP(values) - 6 : 0; }

static void survey(const Position *p, Survey *s) {
    s->gaps = s->empty[20] = s->own[0][20] = s->own[1][20] = 0;
    EACH(c, 20) {
        int die = p->grid[c];
        s->empty[c] = die == NONE;
        s->own[0][c] = die == NONE ? 0 : 1 << die / 6;
        s->own[1][c] = die == NONE ? 0 : 1 << die % 6;
        s->gap[s->gaps] = c;
        s->gaps += die == NONE;
    }
    memcpy(s->hard, s->own, sizeof s->own);
    GAPS(c) {
        int beside = AROUND(SIDES, c, s->own[0]);
        int colors = p->printed[0][c] & ~beside, values = p->printed[1][c] & ~AROUND(SIDES, c, s->own[1]);
        s->hard[0][c] = values ? colors : 0;
        s->hard[1][c] = colors ? values : 0;
        s->reach[c] = s->gaps == 20 ? SIDES[c][3] == 20 : (beside | AROUND(CORNERS, c, s->own[0])) != 0;
    }
}

static void lines(const Position *p, Survey *s, Active *active, int base) {
    int *stake = memset(s->stake, 0, sizeof s->stake);
    memset(s->live, 0, sizeof s->live), memset(s->line_gain, 0, sizeof s->line_gain), s->spoiled = 0;
    memcpy(s->good, s->soft, sizeof s->soft);
    EACH(o, 3) {
        int id = p->objectives[o];
        if (id < 0 || id >= FIRST_SET) continue;
        int trait = id / 2, length = id % 2 ? 4 : 5, step = id % 2 ? 5 : 1;
        EACH(line, 20 / length) {
            int first = id % 2 ? line : line * 5, masks[5], gaps = 0, dead = 0, all = 0, cost = 0;
            EACH(i, length) masks[i] = s->soft[trait][first + i * step], gaps += s->empty[first + i * step];
            EACH(pass, 2) {
                int sum = 0, taken = 0;
                EACH(i, length) sum += SINGLE(masks[i]), taken |= SINGLE(masks[i]);
                dead |= sum != taken;
                EACH(i, length) masks[i] = SINGLE(masks[i]) | (masks[i] & ~taken);
            }
            EACH(i, length) dead |= !masks[i], all |= masks[i];
            dead |= POP(all) < length || gaps > p->left;
            s->spoiled += dead && gaps < 2;
            if (!gaps) { active->scored[id] += dead ? 0 : OBJECTIVE_POINTS[id]; continue; }
            if (!dead) EACH(i, length) {
                int c = first + i * step;
                if (!s->empty[c]) continue;
                cost += LINE_GAP_COST[POP(masks[i]) * POP(s->soft[1 - trait][c])];
                s->good[trait][c] &= masks[i];
                s->line_dice[o][c] = trait ? fitting(31, masks[i]) : fitting(masks[i], 63);
                s->line_gain[o][c] = 2 * OBJECTIVE_POINTS[id] / gaps;
                s->urgency[c] = stake[c]++ ? MIN(s->urgency[c], gaps) : gaps;
            }
            s->live[id] |= !dead << line;
            EMIT(LINE(id, gaps - 1, dead ? 14 : LINE_DIFFICULTY[cost]));
        }
    }
    GAPS(c) if (stake[c]) {
        int good = kind(s->good[0][c], s->good[1][c]);
        EMIT(LINE_CELL(good, stake[c] - 1));
        if (!good) EACH(t, 2) s->good[t][c] = s->soft[t][c];
    }
}

static int sets(const Position *p, Survey *s, int id, Active *active, int base) {
    int shape = MAX(id - 6, 0), trait = id != 8, size = shape == 0 ? 2 : shape == 1 ? 6 : 5;
    int first = shape ? 0 : 2 * (id - FIRST_SET), held[6], cover[6], open[6], least = 20;
    EACH(m, size) {
        int bit = 1 << (first + m), forced = 0, waiting = 0;
        held[m] = open[m] = 0;
        EACH(c, 20) held[m] += s->own[trait][c] == bit;
        GAPS(c) forced += s->soft[trait][c] == bit, open[m] += (s->good[trait][c] & bit) != 0;
        if (p->wheels) EACH(w, 10)
            waiting += p->wheel[w] != NONE && (trait ? p->wheel[w] % 6 : p->wheel[w] / 6) == first + m;
        cover[m] = MAX(forced, waiting);
        least = MIN(least, held[m]);
    }
    EACH(m, size) EMIT(SET_MEMBER(shape, MIN(held[m] - least, 3), MIN(cover[m], 2), MIN(open[m], 5)));
    int lacking = 0, o = (int8_t *)memchr(p->objectives, id, 3) - p->objectives;
    EACH(m, size) lacking |= (held[m] == least) << (first + m);
    s->wanted[trait] |= lacking;
    s->set_dice[o] = trait ? fitting(31, lacking) : fitting(lacking, 63);
    s->set_gain[o] = POP(lacking) > MIN(s->gaps, p->left) ? 0 : 2 * OBJECTIVE_POINTS[id] / POP(lacking);
    EACH(more, 4) {
        int need = 0, covered = 0, spare = MIN(s->gaps, p->left);
        EACH(m, size) {
            int lack = MAX(least + more + 1 - held[m], 0);
            need += MAX(lack - cover[m], 0), covered += MIN(lack, cover[m]), spare -= MAX(lack, cover[m]);
        }
        EMIT(NEXT_SET(shape, MIN(need, 9), MIN(covered, 2), SET_SLACK[MAX(spare + 1, 0)]));
    }
    return least * OBJECTIVE_POINTS[id];
}

static int diagonals(Survey *s, Active *active, int base) {
    int points = 0, *lone = memset(s->lone, 0, sizeof s->lone), sure[21] = {0};
    EACH(c, 20) {
        sure[c] = SINGLE(s->soft[0][c]);
        if (s->empty[c]) continue;
        if (s->own[0][c] & AROUND(CORNERS, c, s->own[0])) { points++; continue; }
        int open = 0;
        lone[c] = s->own[0][c];
        EACH(i, 4) open += (s->good[0][CORNERS[c][i]] & lone[c]) != 0;
        EMIT(LONE_DIE(open));
    }
    GAPS(c) {
        int colors = s->good[0][c];
        EMIT(DIAGONAL_CELL(MIN(POP(colors & AROUND(CORNERS, c, sure)), 3), MIN(POP(colors & AROUND(CORNERS, c, lone)), 2),
                           MIN(COUNT(CORNERS, c, s->empty), 2), POP(colors) == 1));
    }
    return points;
}

static int secret(const Position *p, const Survey *s, int *prize, Active *active, int base) {
    int sums[2] = {0}, open[21] = {0}, room = 0;
    if (p->has_cells) {
        EACH(c, 20) if (p->secret_cells[c]) {
            if (s->empty[c]) open[c] = 1; else sums[0] += p->grid[c] % 6 + 1;
        }
        GAPS(c) if (open[c]) EMIT(POSITION_CELL(s->good[1][c], MIN(COUNT(SIDES, c, open), 2)));
        return sums[0];
    }
    if (p->colors[0] < 0) return 0;
    EACH(c, 20) EACH(i, 2) if (!s->empty[c] && p->grid[c] / 6 == p->colors[i]) sums[i] += p->grid[c] % 6 + 1;
    int lead = sums[1] > sums[0], bit = 1 << (*prize = p->colors[lead]);
    GAPS(c) room += open[c] = (s->soft[0][c] & bit) != 0;
    GAPS(c) if (open[c])
        EMIT(COLOR_CELL(TOP(s->good[1][c]), (s->good[0][c] & bit) != 0, s->good[0][c] == bit,
                        MIN(COUNT(SIDES, c, open), 2), POP(s->good[1][c]) == 1));
    EMIT(COLOR_ROOM(MIN(room, 12)));
    if (p->colors[1] >= 0) {
        int behind = sums[lead] - sums[!lead], spare = 1 << p->colors[!lead];
        EMIT(SPARE_COLOR(MIN(behind, 15)));
        GAPS(c) if (s->soft[0][c] & spare)
            EMIT(SPARE_COLOR_CELL(MIN(behind / 4, 2), TOP(s->good[1][c]), s->good[0][c] == spare));
    }
    return sums[lead];
}

static void wheel(const Position *p, const Survey *s, int prize, Active *active, int base) {
    int fitters[32] = {0}, suiters[32] = {0}, takers[32] = {0}, good_takers[32] = {0}; /* 32, for vector code */
    int reach[32] = {0}, prized[32] = {0}, size = 0;
    GAPS(c) {
        fitters[c] = fitting(s->soft[0][c], s->soft[1][c]), suiters[c] = fitting(s->good[0][c], s->good[1][c]);
        reach[c] = s->reach[c], prized[c] = p->secret_cells[c];
    }
    EACH(w, 10) if (p->wheel[w] != NONE) {
        int die = p->wheel[w], homes = 0, good_homes = 0, now = 0, secret_homes = 0;
#pragma GCC unroll 1
        EACH(c, 32) {
            int fits = fitters[c] >> die & 1, suits = suiters[c] >> die & 1;
            homes += fits, good_homes += suits, now |= suits & reach[c], secret_homes += fits & prized[c];
            takers[c] += fits, good_takers[c] += suits;
        }
        size++;
        EMIT(WHEEL_DIE(MIN(homes, 4), MIN(good_homes, 3), now));
        if (p->has_cells) EMIT(WHEEL_PRIZE(1, die % 6, MIN(secret_homes, 2)));
        else if (die / 6 == prize) EMIT(WHEEL_PRIZE(0, die % 6, MIN(homes, 2)));
    }
    GAPS(c) EMIT(WHEEL_CELL(MIN(takers[c], 3), MIN(good_takers[c], 2), FREEDOM[POP(s->good[0][c]) * POP(s->good[1][c])]));
    EMIT(WHEEL_SURPLUS(MAX(MIN(size - p->left / 2, 3), 0)));
}

#if DUEL
#include "duel_features.c"
#endif

/* Lists the active features and the points of each source, and returns the score as it stands. */
int describe(const Position *p, Active *active) {
    Survey surveyed, *s = &surveyed;
    int base = PHASE[p->left] * FEATURES_PER_PHASE, forced[2][21] = {{0}}, prize = -1, usable = 0;
    survey(p, s);
    active->count = s->wanted[0] = s->wanted[1] = 0;
    memset(active->scored, 0, SOURCES);
    memcpy(s->soft, s->hard, sizeof s->hard);
    GAPS(c) EACH(t, 2) forced[t][c] = SINGLE(s->hard[t][c]);
    GAPS(c) {
        int colors = s->hard[0][c] & ~AROUND(SIDES, c, forced[0]), values = s->hard[1][c] & ~AROUND(SIDES, c, forced[1]);
        int state = kind(colors, values), alive = s->hard[0][c] != 0;
        if (state) s->soft[0][c] = colors, s->soft[1][c] = values;
        EMIT(CELL(state + alive, COUNT(SIDES, c, s->empty), s->reach[c]));
        int print = (p->printed[0][c] != 31) + 2 * (p->printed[1][c] != 63);
        if (print) EMIT(PRINTED(print, alive + (POP(colors) * POP(values) > 2)));
    }
    active->scored[TOKENS_KEPT] = p->tokens, active->scored[EMPTY_CELLS] = -p->gap_cost * s->gaps;
    lines(p, s, active, base);
    EACH(o, 3) {
        int id = p->objectives[o];
        if (id >= OBJECTIVE_COUNT) unknown("objective", id);
        if (id >= 0) EMIT(OBJECTIVE(id));
        if (id == DIAGONALS) active->scored[id] = diagonals(s, active, base);
        else if (id >= FIRST_SET) active->scored[id] = sets(p, s, id, active, base);
    }
    active->scored[PRIVATE] = secret(p, s, &prize, active, base);
    if (p->wheels) wheel(p, s, prize, active, base);
#if DUEL
    if (p->left && p->left % 2 == 0) roles(s, prize, active, base), gains(p, s, prize, active, base);
#endif

    uint32_t fits[3] = {0};
    GAPS(c) {
        uint32_t good = fitting(s->good[0][c], s->good[1][c]);
        if (s->reach[c]) fits[0] |= fitting(s->hard[0][c], s->hard[1][c]), fits[1] |= good;
        fits[2] |= good;
    }
    EACH(i, 3) EMIT(FITS(i, (POP(fits[i]) + 1) / 2));
    EMIT(PLACEMENTS(p->left, MAX(MIN(s->gaps - p->left, 5), 0)));
    EMIT(SEATING(p->players - 1, p->place, p->left % 4));
    EMIT(SECRET(p->has_cells ? 1 : p->colors[0] < 0 ? 0 : 2 + p->color_share));
    EACH(t, 14) {
        int cost = p->tool_costs[t + 1];
        if (cost && (p->players == 1 || cost <= p->tokens)) usable++, EMIT(TOOL(t, cost - 1));
    }
    if (usable) EMIT(TOKENS(p->players == 1 ? usable : p->tokens, (p->left + 1) / 2));
    int points = 0;
    EACH(source, SOURCES) points += active->scored[source];
    return points;
}
