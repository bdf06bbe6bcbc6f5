/* Self-play with TD(lambda) and a replay memory. One thread, so a seed gives the same net each time. */

#include "turns.c"

enum { DRAFT, WHEELS, SOLO, MEMORY = 50000 };
static const float SOURCES_PACE = 400; /* their learning rate, as a multiple of the net's */

typedef struct { int family, percent_with_tools, replays; float rate, decay, denial; } Stint;
typedef struct { Active active; float ahead; } Sample;
typedef struct { Active active; int taken; float points, worth, by_source[SOURCES]; } Step;
typedef struct { Position p; int steps; Step step[21]; } Seat;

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
    Step *step = &seat->step[seat->steps++];
    step->taken = taken;
    step->points = describe(&seat->p, &step->active) + taken;
    step->worth = value(&seat->p) + taken;
    expect_sources(&seat->p, step->by_source);
    step->by_source[TRACK] += taken;
}

/* Sets `rival` for the seat that plays next. Its secret is the likelier to be known, the later the round. */
static void size_up(Position p, const Line *table, int round, int picks, float denial) {
    Line start = {.p = p};
    float mean = 0, wants[14];
    if (below(10) > round + 1) start.p.colors[0] = -1, start.p.has_cells = 0;
    start.p.left -= 1 + p.wheels;
    float pass = value(&start.p);
    rival.picks = 0;
    EACH(i, table->pool_size) {
        Beam beam = {0};
        place(&beam, start, table->pool[i], 0, -1);
        wants[i] = beam.size ? denial / (p.players - 1) * MAX(beam.best[0].worth - pass, 0) : 0;
        mean += wants[i] / table->pool_size;
    }
    EACH(die, NONE) rival.wants[die] = mean; /* for a die that a tool rerolls */
    EACH(i, table->pool_size) rival.wants[table->pool[i]] = wants[i];
    rival.picks = picks;
}

/* Learns from a seat's game, last step first. */
static void look_back(const Seat *seat, const Stint *stint) {
    const Step *last = &seat->step[seat->steps - 1];
    float outcome = last->worth, by_source[SOURCES], ahead[SOURCES], decay = stint->decay;
    memcpy(by_source, last->by_source, sizeof by_source);
    for (const Step *step = last - 1; step >= seat->step; step--) {
        memory[remembered++ % MEMORY] = (Sample){step->active, outcome - step->points};
        outcome = decay * outcome + (1 - decay) * step->worth;
        EACH(s, SOURCES) {
            int dealt = s >= OBJECTIVE_COUNT || memchr(seat->p.objectives, s, 3);
            ahead[s] = dealt ? by_source[s] - (s == TRACK ? step->taken : step->active.scored[s]) : NOT_DEALT;
            by_source[s] = decay * by_source[s] + (1 - decay) * step->by_source[s];
        }
        learn_sources(&step->active, ahead, SOURCES_PACE * stint->rate);
        EACH(replay, stint->replays) {
            Sample *sample = &memory[below(MIN(remembered, MEMORY))];
            learn(&sample->active, sample->ahead, stint->rate);
        }
    }
}

static int color_share(const int8_t *bag, int color) {
    int total = bag[0] + bag[1] + bag[2] + bag[3] + bag[4];
    return color < 0 || !total ? 2 : MIN(MAX((25 * bag[color] + total / 2) / total - 3, 0), 4);
}

static float play_game(const Stint *stint) {
    static Seat seats[6];
    Line table = {0};
    int family = stint->family, players = deal(seats, &table, family, below(100) < stint->percent_with_tools);
    int turns = players * (family == WHEELS ? 1 : 2), rolled = 0;
    EACH(seat, players) note(&seats[seat], 0);
    EACH(round, 10) {
        int skips[6] = {0};
        table.pool_size = family == SOLO ? 4 : players * (family == WHEELS ? 1 : 2) + 1;
        EACH(i, table.pool_size) table.pool[i] = draw(table.bag), rolled += table.pool[i] % 6 + 1;
        EACH(turn, turns) {
            int second = turn >= players, place = second ? 2 * players - 1 - turn : turn;
            Seat *seat = &seats[(round + place) % players];
            if (skips[place]) continue;
            int next = turn + 1 + (turn == players - 1), after = next < players ? next : 2 * players - 1 - next;
            rival.picks = 0;
            if (stint->denial && next < turns && !skips[after]) {
                int picks = 1 + (next == players - 1 && family == DRAFT);
                size_up(seats[(round + after) % players].p, &table, round, picks, stint->denial);
            }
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
    EACH(s, players) total += seats[s].step[seats[s].steps - 1].worth, look_back(&seats[s], stint);
    return total / players - (family == SOLO ? rolled : 0);
}

/* Returns the mean score, or in solo the mean margin over the target. */
float train(const Stint *stint, int games, uint64_t lot) {
    double total = 0;
    seed = lot;
    EACH(game, games) total += play_game(stint);
    return total / games;
}

float *feature_uses(void) { return uses; }
