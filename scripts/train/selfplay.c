/* Self-play with TD(lambda) and a replay memory. One thread, so a seed gives the same net each time. */

#include "turns.c"

enum { DRAFT, WHEELS, SOLO, MEMORY = 50000 };
static const float LAMBDA = 0.5f;

typedef struct { Active active; float ahead; } Sample;
typedef struct { Position p; int steps; Active active[21]; float points[21], worth[21]; } Seat;

static Sample memory[MEMORY];
static long remembered;

static void pick(int8_t *into, int count, int from) {
    EACH(i, count) {
        into[i] = below(from);
        if (memchr(into, into[i], i)) i--;
    }
}

static int deal(Seat *seats, Line *table, int family, int with_tools) {
    int players = family == SOLO ? 1 : below(2) ? 2 : 2 + below(5), classic = family == DRAFT && below(2);
    Position shared = {.objectives = {-1, -1, -1}, .colors = {-1, -1}, .left = 20, .players = players,
                       .color_share = 2, .gap_cost = family == SOLO ? 3 : 1, .wheels = family == WHEELS};
    int8_t tools[5];
    int tool_count = !with_tools ? 0 : family == SOLO ? 1 + below(5) : 3;
    pick(shared.objectives, family == SOLO ? 2 : 3, 10);
    pick(tools, tool_count, 12);
    /* With wheels, tools 13 and 14 take the place of 7 and 8. */
    EACH(i, tool_count) shared.tool_costs[tools[i] + 1 + 6 * (family == WHEELS && tools[i] / 2 == 3)] = 1;
    memset(shared.grid, NONE, 20);
    memset(table->bag, family == WHEELS ? 2 * players + 2 : family == DRAFT && !classic ? 4 * players + 2 : players > 4 ? 26 : 18, 5);
    EACH(seat, players) {
        Position *p = &seats[seat].p;
        int pattern = below(classic || family == SOLO ? 24 : 36), lot = below(16);
        *p = shared, p->place = seat, seats[seat].steps = 0;
        memcpy(p->printed, PATTERN_MASKS[pattern], sizeof p->printed);
        EACH(w, 10) p->wheel[w] = family == WHEELS ? w / 2 * 6 + below(6) : NONE;
        if (family == SOLO) { pick(p->colors, 2, 5); continue; }
        p->tokens = PATTERN_TOKENS[pattern];
        /* One seat in sixteen has no secret, as that is how the search sees a rival. */
        if (lot >= (classic ? 3 : 8)) p->colors[0] = below(5);
        else if (lot) p->has_cells = 1, memcpy(p->secret_cells, SECRET_CELLS[below(POSITION_OBJECTIVE_COUNT)], 20);
    }
    return players;
}

/* `taken` is what solo has kept off the round track so far, which counts like points. */
static void note(Seat *seat, int taken) {
    seat->points[seat->steps] = describe(&seat->p, &seat->active[seat->steps]) + taken;
    seat->worth[seat->steps++] = value(&seat->p) + taken;
}

static int color_share(const int8_t *bag, int color) {
    int total = bag[0] + bag[1] + bag[2] + bag[3] + bag[4];
    return color < 0 || !total ? 2 : MIN(MAX((25 * bag[color] + total / 2) / total - 3, 0), 4);
}

static float play_game(int family, int with_tools, int replays, float rate) {
    static Seat seats[6];
    Line table = {0};
    int players = deal(seats, &table, family, with_tools), rolled = 0;
    EACH(seat, players) note(&seats[seat], 0);
    EACH(round, 10) {
        int skips[6] = {0};
        table.pool_size = family == SOLO ? 4 : players * (family == WHEELS ? 1 : 2) + 1;
        EACH(i, table.pool_size) table.pool[i] = draw(table.bag), rolled += table.pool[i] % 6 + 1;
        EACH(turn, players * (family == WHEELS ? 1 : 2)) {
            int second = turn >= players, place = second ? 2 * players - 1 - turn : turn;
            Seat *seat = &seats[(round + place) % players];
            if (skips[place]) continue;
            table.p = seat->p, table.p.left -= 1 + table.p.wheels;
            table.p.place = table.p.left % 2 ? place : (place + players - 1) % players;
            table.p.color_share = family == SOLO ? 2 : color_share(table.bag, table.p.colors[0]);
            table.drafted = table.took_wheel_die = table.skips = table.tool = 0;
            table = play_turn(table, second);
            seat->p = table.p, skips[place] = table.skips;
            if (family != SOLO && table.tool) EACH(other, players) seats[other].p.tool_costs[table.tool] = 2;
            note(seat, family == SOLO ? rolled - target(&table) : 0);
        }
        EACH(i, MIN(table.pool_size, 80 - table.track_size)) table.track[table.track_size++] = table.pool[i];
    }
    float total = 0;
    EACH(s, players) {
        Seat *seat = &seats[s];
        float outcome = seat->worth[seat->steps - 1];
        total += outcome;
        for (int step = seat->steps - 2; step >= 0; step--) {
            memory[remembered++ % MEMORY] = (Sample){seat->active[step], outcome - seat->points[step]};
            outcome = LAMBDA * outcome + (1 - LAMBDA) * seat->worth[step];
            EACH(replay, replays) {
                Sample *sample = &memory[below(MIN(remembered, MEMORY))];
                learn(&sample->active, sample->ahead, rate);
            }
        }
    }
    return total / players - (family == SOLO ? rolled : 0);
}

/* Returns the mean score, or in solo the mean margin over the target. */
float train(int family, int games, int percent_with_tools, int replays, float rate, uint64_t lot) {
    double total = 0;
    seed = lot;
    EACH(game, games) total += play_game(family, below(100) < percent_with_tools, replays, rate);
    return total / games;
}

float *feature_uses(void) { return uses; }
