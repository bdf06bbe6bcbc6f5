/* Teaches the duel net what a two-player window is worth between rounds.

   One game's result says little about a window, since the dice decide so much. So each window is tried with
   several pools, each played to the round's end, and their luck is taken off by comparing them with many more. */

#include "games.c"

enum { POOL = 5, POOLS = 240, SHUFFLES = 60, LESSONS = 200000 };
enum { LATE = 6 };  /* with so few placements left after it, a round's second turn may use a tool too */
enum { TRIED = 4 }; /* so many first turns are played on, if they promise within REACH points of the best */
static const float REACH = 2.5;
static const float LUCK_SHOWN = 0.9; /* the share of a pool's estimated luck that shows in the round's result */
static const int PLAYED[10] = {2, 2, 2, 2, 3, 3, 3, 4, 5, 10}; /* the pools that are played, by the round */

/* Holds a seat's best first turns with each die, and what the die gains over a pass: in truth, and as the rival sees it. */
typedef struct { Line start; Beam by_die[NONE]; float gain[NONE + 1], seen[NONE + 1], liking[NONE + 1]; } Openings;
typedef struct { Line line; float conceded, promise; } Try;
typedef struct { Position p; float worth; } Lesson;

static Lesson lessons[LESSONS];
static long lessons_given;
static uint8_t shuffles[SHUFFLES][POOLS];

static Line paid(Line l, int tool) {
    l.p.tokens -= l.p.tool_costs[tool], l.p.tool_costs[tool] = 2, l.tool = tool;
    return l;
}

/* Keeps the best of the plain placements as if `tooled` had made it. That line's worth is the tool's price. */
static void borrow(Beam *beam, Line tooled, const Beam *plain) {
    memcpy(tooled.p.grid, plain->best[0].p.grid, 20);
    tooled.worth += plain->best[0].worth;
    keep(beam, &tooled);
}

/* Does the same for a tool that rolls. The window is that of one outcome, and the worth is the mean of them all. */
static void borrow_roll(Beam *beam, Line tooled, const Beam **outcomes, int count) {
    memcpy(tooled.p.grid, outcomes[below(count)]->best[0].p.grid, 20);
    EACH(i, count) tooled.worth += outcomes[i]->best[0].worth / count;
    tooled.rolls = 1, keep(beam, &tooled);
}

static const Beam *better(const Beam *a, const Beam *b) { return a && a->best[0].worth > b->best[0].worth ? a : b; }

static void open_with(Openings *o, const Beam *plain, int tool) {
    Line tooled = paid(o->start, tool);
    Beam moved = {0};
    const Beam *from[6] = {0};
    tooled.worth = value(&tooled.p) - o->start.worth;
    switch (tool) {
    case GROZING_PLIERS:
        EACH(die, NONE) {
            if (die % 6 > 0) borrow(&o->by_die[die], tooled, &plain[die - 1]);
            if (die % 6 < 5) borrow(&o->by_die[die], tooled, &plain[die + 1]);
        }
        break;
    case GRINDING_STONE:
        EACH(die, NONE) borrow(&o->by_die[die], tooled, &plain[die + 5 - 2 * (die % 6)]);
        break;
    case LENS_CUTTER:
        EACH(i, tooled.track_size) from[0] = better(from[0], &plain[tooled.track[i]]);
        if (from[0]) EACH(die, NONE) borrow(&o->by_die[die], tooled, from[0]);
        break;
    case FLUX_BRUSH:
        EACH(die, NONE) {
            EACH(face, 6) from[face] = &plain[die / 6 * 6 + face];
            borrow_roll(&o->by_die[die], tooled, from, 6);
        }
        break;
    case FLUX_REMOVER:
        EACH(die, NONE) from[die / 6] = better(from[die / 6], &plain[die]);
        EACH(die, NONE) borrow_roll(&o->by_die[die], tooled, from, 5);
        break;
    case CORK_BACKED_STRAIGHTEDGE:
        if (tooled.p.left < 14) EACH(die, NONE) place(&o->by_die[die], tooled, die, APART, -1);
        break;
    case EGLOMISE_BRUSH: case COPPER_FOIL_BURNISHER: case LATHEKIN: case TAP_WHEEL:
        if (tooled.p.left < 16) move_dice(&moved, tooled);
        EACH(i, MIN(moved.size, 2)) if (moved.best[i].worth > o->start.worth - 1)
            EACH(die, NONE) place(&o->by_die[die], moved.best[i], die, 0, -1);
    }
}

/* `veiled` is how much of the seat's private color the rival has yet to find out. */
static void open_up(Openings *o, Line start, float veiled) {
    static Beam plain[NONE];
    rival.picks = 0, start.p.left--, start.worth = value(&start.p), o->start = start;
    EACH(die, NONE) {
        plain[die].size = 0;
        place(&plain[die], start, die, 0, -1);
        if (!plain[die].size) keep(&plain[die], &start);
    }
    memcpy(o->by_die, plain, sizeof plain);
    EACH(tool, 15) if (start.p.tool_costs[tool] && start.p.tool_costs[tool] <= start.p.tokens) open_with(o, plain, tool);
    o->gain[NONE] = o->seen[NONE] = 0;
    EACH(die, NONE) {
        float surprise = start.p.colors[0] < 0 ? 0 : (die % 6 + 1) * ((die / 6 == start.p.colors[0]) - 0.25);
        o->gain[die] = MAX(o->by_die[die].best[0].worth - start.worth, 0);
        o->seen[die] = o->gain[die] ? MAX(o->gain[die] - veiled * surprise, 0) : 0;
    }
}

/* Takes the die that is liked best, if any is, and leaves NONE in its place. */
static inline int take(int8_t *pool, const float *liking) {
    int best = 0;
    float most = 0;
    EACH(i, POOL) best = liking[pool[i]] > most ? i : best, most = MAX(liking[pool[i]], most);
    int die = most ? pool[best] : NONE;
    pool[best] = most ? NONE : pool[best];
    return die;
}

/* Works out each seat's gain from a pool, if each takes the dice that it likes best. The starter is first. */
static void rough_draft(const int8_t *dice, const Openings *o, float *gains) {
    int8_t pool[POOL];
    memcpy(pool, dice, POOL);
    gains[0] = o[0].gain[take(pool, o[0].liking)];
    gains[1] = o[1].gain[take(pool, o[1].liking)];
    gains[1] += o[1].gain[take(pool, o[1].liking)];
    gains[0] += o[0].gain[take(pool, o[0].gain)];
}

static int by_promise(const void *a, const void *b) {
    float gap = (*(Try *const *)b)->promise - (*(Try *const *)a)->promise;
    return (gap > 0) - (gap < 0);
}

/* Readies a first turn for its second: `dice` is the pool after it. */
static Try lead_on(const Line *first, const int8_t *dice, const Openings *own, const Openings *other, float denial) {
    Try try = {*first};
    Line *l = &try.line;
    int8_t pool[POOL], theirs[POOL];
    memcpy(pool, dice, POOL), memcpy(theirs, dice, POOL);
    int starts = !l->p.place, at_once = l->tool == RUNNING_PLIERS;
    if (at_once) l->worth += own->gain[take(theirs, own->liking)];
    if (starts) EACH(turn, 2) try.conceded += denial * other->seen[take(at_once ? theirs : pool, other->liking)];
    EACH(i, POOL) if (pool[i] != NONE) l->pool[l->pool_size++] = pool[i];
    try.promise = l->worth - try.conceded + (at_once ? 0 : own->gain[take(pool, starts ? own->gain : own->liking)]);
    if (!starts) try.promise -= denial * other->seen[take(pool, other->seen)];
    l->p.left--, l->p.place = starts, l->tool = 0, l->skips = at_once;
    return try;
}

/* Plays a seat's round against a rough rival. The worth of the line that it returns is free of a first roll's luck. */
static Line play_round(const int8_t *dice, const Openings *own, const Openings *other, float denial) {
    static Try tries[4 * POOL];
    Try *order[4 * POOL], *chosen = NULL;
    int8_t pool[POOL];
    int count = 0, starts = !own->start.p.place, pliers = own->start.p.tool_costs[RUNNING_PLIERS];
    memcpy(pool, dice, POOL);
    if (!starts) take(pool, other->liking);
    int passed = 0;
    EACH(i, POOL) if (pool[i] != NONE && !memchr(pool, pool[i], i)) {
        const Beam *beam = &own->by_die[pool[i]];
        int die = pool[i];
        EACH(rank, MIN(beam->size, 2)) {
            const Line *first = &beam->best[rank];
            int passes = !first->tool && !memcmp(first->p.grid, own->start.p.grid, 20);
            if (passes && passed++) continue;
            pool[i] = passes ? die : NONE;
            tries[count++] = lead_on(first, pool, own, other, denial);
            if (starts && !rank && !passes && !first->tool && pliers && pliers <= first->p.tokens) {
                Line both = paid(*first, RUNNING_PLIERS);
                both.worth = value(&both.p);
                tries[count++] = lead_on(&both, pool, own, other, denial);
            }
        }
        pool[i] = die;
    }
    EACH(i, count) order[i] = &tries[i];
    qsort(order, count, sizeof *order, by_promise);
    EACH(die, NONE) rival.wants[die] = denial * other->seen[die];
    rival.picks = !starts;
    Line best = {0};
    float most = -1e9, its_luck = 0;
    EACH(i, MIN(count, TRIED)) if (order[i]->promise > order[0]->promise - REACH) {
        Line *l = &order[i]->line;
        float luck = 0;
        if (l->rolls) {
            Position rolled = l->p;
            rolled.left++, rolled.place = !starts;
            luck = value(&rolled) - l->worth, l->rolls = 0;
        }
        Line end = finished(*l);
        float merit = end.worth - luck - order[i]->conceded;
        if (merit > most) most = merit, best = end, chosen = order[i], its_luck = luck;
    }
    if (best.p.left <= LATE && best.p.tokens && !best.skips) best = play_turn(chosen->line, 1);
    best.worth += conceded(&best) - its_luck;
    return best;
}

/* Fills `pools` from the bag, so that every die comes up in every slot as often as it should. */
static void roll_pools(int8_t pools[POOLS][POOL], const int8_t *bag) {
    int8_t dice[POOLS];
    int total = bag[0] + bag[1] + bag[2] + bag[3] + bag[4], offset = below(total);
    EACH(i, POOLS / 6) {
        int lot = (i * total + offset) / (POOLS / 6), color = 0;
        while (lot >= bag[color]) lot -= bag[color++];
        EACH(face, 6) dice[6 * i + face] = 6 * color + face;
    }
    EACH(slot, POOL) {
        const uint8_t *shuffle = shuffles[below(SHUFFLES / POOL) * POOL + slot];
        int turn = below(POOLS);
        EACH(i, POOLS) pools[i][slot] = dice[shuffle[(i + turn) % POOLS]];
    }
}

static void teach(const Position *p, float worth, const Stint *stint) {
    lessons[lessons_given++ % LESSONS] = (Lesson){*p, worth};
    EACH(replay, stint->replays) {
        Active active;
        const Lesson *lesson = &lessons[below(MIN(lessons_given, LESSONS))];
        int points = describe(&lesson->p, &active);
        learn(&active, lesson->worth - points, stint->rate);
    }
}

/* Returns the mean of the two final scores, without the luck of the dice. */
static float play_duel(const Stint *stint) {
    static Seat seats[2];
    static Openings openings[2];
    Line table = {0};
    float total = 0;
    deal(seats, &table, DRAFT, below(100) < stint->percent_with_tools);
    EACH(round, 10) {
        int8_t pools[POOLS][POOL];
        float gains[POOLS][2], usual[2] = {0};
        EACH(place, 2) {
            Position *p = &seats[(round + place) % 2].p;
            p->color_share = color_share(table.bag, p->colors[0]);
            EACH(i, table.track_size) p->track[table.track[i] / 6] |= 1 << table.track[i] % 6;
            table.p = *p;
            open_up(&openings[place], table, 0.8 - 0.07 * round);
        }
        EACH(place, 2) EACH(die, NONE + 1) {
            Openings *o = &openings[place];
            o->liking[die] = o->gain[die] ? o->gain[die] + 0.5 * openings[!place].seen[die] : 0;
        }
        roll_pools(pools, table.bag);
        EACH(i, POOLS) {
            rough_draft(pools[i], openings, gains[i]);
            EACH(place, 2) usual[place] += gains[i][place] / POOLS;
        }
        EACH(place, 2) {
            Position *p = &seats[(round + place) % 2].p;
            float worth = 0;
            Line end;
            for (int i = PLAYED[round] - 1; i >= 0; i--) { /* the game goes on from pool 0 */
                end = play_round(pools[i], &openings[place], &openings[!place], stint->denial);
                worth += (end.worth - LUCK_SHOWN * (gains[i][place] - usual[place])) / PLAYED[round];
            }
            total += worth - (round ? value(p) : 0);
            teach(p, worth, stint);
            if (stint->replays && !below(5)) {
                blur = below(5) ? 2 : 10;
                end = play_round(pools[0], &openings[place], &openings[!place], stint->denial);
                blur = 0;
            }
            *p = end.p;
        }
        EACH(tool, 15) EACH(s, 2) seats[s].p.tool_costs[tool] = MAX(seats[0].p.tool_costs[tool], seats[1].p.tool_costs[tool]);
        EACH(i, POOL) if (table.bag[pools[0][i] / 6]) table.bag[pools[0][i] / 6]--;
        EACH(turn, 4) take(pools[0], openings[turn == 1 || turn == 2].liking);
        EACH(i, POOL) if (pools[0][i] != NONE) table.track[table.track_size++] = pools[0][i];
    }
    return total / 2;
}

/* Returns the mean score. With no replays it learns nothing, and makes no poor move on purpose. */
float train(const Stint *stint, int games, uint64_t lot) {
    double total = 0;
    seed = lot;
    EACH(s, SHUFFLES) EACH(i, POOLS) {
        int other = below(i + 1);
        shuffles[s][i] = shuffles[s][other], shuffles[s][other] = i;
    }
    EACH(game, games) total += play_duel(stint);
    return total / games;
}
