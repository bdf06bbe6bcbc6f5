/* A quick, greedy turn for self-play. It only has to show the net what windows and tokens are worth,
   so it tries the likely uses of each tool and not all of them. A test holds its moves to the engine's. */

#include "sources.c"

/* The test of its moves defines this, to see every line that is weighed. */
#ifndef ON_OFFER
#define ON_OFFER(line)
#endif

enum { ANY_COLOR = 1, ANY_VALUE, APART, BEAM = 4 };
enum {
    GROZING_PLIERS = 1, EGLOMISE_BRUSH, COPPER_FOIL_BURNISHER, LATHEKIN, LENS_CUTTER, FLUX_BRUSH, GLAZING_HAMMER,
    RUNNING_PLIERS, CORK_BACKED_STRAIGHTEDGE, GRINDING_STONE, FLUX_REMOVER, TAP_WHEEL, STRIP_CUTTER, LEAD_CAME_NIPPERS,
};

typedef struct {
    Position p;
    int8_t pool[14], pool_size, track[80], track_size, bag[5];
    int8_t drafted, took_wheel_die, skips, tool;
    int8_t rolls, rolled; /* whether the tool's roll is still to come; the pool or wheel index of its die */
    float worth;
} Line;
typedef struct { int size; Line best[BEAM]; } Beam;

static uint64_t seed;
static int below(int n) {
    seed = seed * 6364136223846793005u + 1442695040888963407u;
    return (seed >> 33) * n >> 31;
}

static int draw(int8_t *bag) {
    int lot = below(bag[0] + bag[1] + bag[2] + bag[3] + bag[4]), color = 0;
    while (lot >= bag[color]) lot -= bag[color++];
    bag[color]--;
    return color * 6 + below(6);
}

/* In solo, the dice on the table count against the player. */
static int target(const Line *l) {
    int sum = 0;
    if (l->p.players > 1) return 0;
    EACH(i, l->pool_size) sum += l->pool[i] % 6 + 1;
    EACH(i, l->track_size) sum += l->track[i] % 6 + 1;
    return sum;
}

/* `wants` is each die's worth to the next rival, times the worth of denying a point. They will take `picks` dice. */
static struct { float wants[NONE]; int picks; } rival;

static float conceded(const Line *l) {
    float best = 0, next = 0;
    if (rival.picks) EACH(i, l->pool_size) {
        float want = rival.wants[l->pool[i]];
        next = MAX(next, MIN(best, want)), best = MAX(best, want);
    }
    return best + (rival.picks > 1 ? next : 0);
}

static void keep(Beam *beam, const Line *l) {
    int at = beam->size;
    EACH(i, at) if (beam->best[i].worth == l->worth) return;
    if (at == BEAM && l->worth < beam->best[--at].worth) return;
    beam->size = at + 1;
    for (; at && beam->best[at - 1].worth < l->worth; at--) beam->best[at] = beam->best[at - 1];
    beam->best[at] = *l;
}

static float blur; /* lines are misjudged by up to this many points, so that the net also meets poor windows */

static void offer(Beam *beam, Line *l) {
    ON_OFFER(l);
    l->worth = value(&l->p) - target(l) - conceded(l) + (blur ? blur * below(1000) / 1000 : 0), keep(beam, l);
}

static void place(Beam *beam, Line l, int die, int bend, int origin) {
    Survey surveyed, *s = &surveyed;
    Position bent = l.p;
    if (bend == ANY_COLOR) memset(bent.printed[0], 31, 20);
    if (bend == ANY_VALUE) memset(bent.printed[1], 63, 20);
    survey(&bent, s);
    if (bend == APART && s->gaps == 20) return; /* the first die goes on the edge, tool or no tool */
    GAPS(c) if (c != origin && s->reach[c] == (bend != APART) && fitting(s->hard[0][c], s->hard[1][c]) >> die & 1) {
        l.p.grid[c] = die;
        offer(beam, &l);
        l.p.grid[c] = NONE;
    }
}

static Line without(Line l, int i) { return l.pool[i] = l.pool[--l.pool_size], l; }
static Line drafting(Line l, int i) { return l.drafted = 1, without(l, i); }

/* Offers every way to end the turn with plain placements. */
static void finish(Beam *beam, Line l, int width) {
    Beam firsts = {0};
    int two = l.p.wheels && !l.drafted && !l.took_wheel_die;
    offer(beam, &l);
    if (!l.drafted) EACH(i, l.pool_size) place(two ? &firsts : beam, drafting(l, i), l.pool[i], 0, -1);
    if (l.p.wheels && !l.took_wheel_die) EACH(w, 10) if (l.p.wheel[w] != NONE) {
        Line next = l;
        next.took_wheel_die = 1, next.p.wheel[w] = NONE;
        place(two ? &firsts : beam, next, l.p.wheel[w], 0, -1);
    }
    EACH(i, MIN(firsts.size, width)) finish(beam, firsts.best[i], 1);
}

static Line finished(Line l) {
    Beam beam = {0};
    return finish(&beam, l, 1), beam.best[0];
}

/* `before` is the window as the tool found it, so a die that differs from it has been moved. */
static void shift(Beam *beam, const Line *l, const int8_t *before, int colors, int bend) {
    EACH(c, 20) if (l->p.grid[c] != NONE && l->p.grid[c] == before[c] && colors >> l->p.grid[c] / 6 & 1) {
        Line lifted = *l;
        lifted.p.grid[c] = NONE;
        place(beam, lifted, l->p.grid[c], bend, c);
    }
}

static void move_dice(Beam *beam, Line l) {
    Beam once = {0}, twice = {0};
    int colors = l.tool == TAP_WHEEL ? 0 : 31, owed = l.drafted ? 0 : 1 + l.p.wheels;
    l.p.left += owed; /* judged with this turn's placements still ahead */
    if (l.tool == TAP_WHEEL) EACH(i, l.track_size) colors |= 1 << l.track[i] / 6;
    shift(&once, &l, l.p.grid, colors, l.tool == EGLOMISE_BRUSH ? ANY_COLOR : l.tool == COPPER_FOIL_BURNISHER ? ANY_VALUE : 0);
    if (l.tool == LATHEKIN || l.tool == TAP_WHEEL) EACH(i, MIN(once.size, 2)) {
        if (l.tool == TAP_WHEEL) EACH(c, 20) if (l.p.grid[c] == NONE && once.best[i].p.grid[c] != NONE)
            colors = 1 << once.best[i].p.grid[c] / 6;
        shift(&twice, &once.best[i], l.p.grid, colors, 0);
    }
    if (l.tool != LATHEKIN) EACH(i, once.size) keep(&twice, &once.best[i]);
    EACH(i, MIN(twice.size, l.p.left < 7 ? BEAM : 1)) twice.best[i].p.left -= owed, finish(beam, twice.best[i], 1);
}

static void change_die(Beam *beam, const Line *l) {
    Beam placed = {0};
    EACH(i, l->pool_size) {
        Line next = drafting(*l, i);
        int die = l->pool[i], face = die % 6;
        if (l->tool == GROZING_PLIERS && face > 0) place(&placed, next, die - 1, 0, -1);
        if (l->tool == GROZING_PLIERS && face < 5) place(&placed, next, die + 1, 0, -1);
        if (l->tool == CORK_BACKED_STRAIGHTEDGE) place(&placed, next, die, APART, -1);
        if (l->tool == GRINDING_STONE) place(&placed, next, die + 5 - 2 * face, 0, -1);
        if (l->tool != LENS_CUTTER && l->tool != STRIP_CUTTER) continue;
        int8_t *stock = l->tool == LENS_CUTTER ? next.track : next.p.wheel;
        /* What goes onto the track matters only in solo. */
        if (l->tool == STRIP_CUTTER || l->p.players == 1 || i == 0) EACH(j, l->tool == LENS_CUTTER ? l->track_size : 10) {
            int other = stock[j];
            if (other != NONE) stock[j] = die, place(&placed, next, other, 0, -1), stock[j] = other;
        }
    }
    EACH(i, MIN(placed.size, 1 + l->p.wheels)) finish(beam, placed.best[i], 1);
}

/* Returns the line once the tool's roll has given `die`. */
static Line after_roll(Line l, int die) {
    Beam beam = {0};
    l.rolls = 0;
    if (l.tool == LEAD_CAME_NIPPERS) return l.p.wheel[l.rolled] = die, offer(&beam, &l), beam.best[0];
    l = drafting(l, l.rolled);
    if (l.tool == FLUX_BRUSH) place(&beam, l, die, 0, -1);
    else EACH(face, 6) place(&beam, l, die / 6 * 6 + face, 0, -1);
    if (l.tool == FLUX_REMOVER || !beam.size) l.pool[l.pool_size++] = l.tool == FLUX_BRUSH ? die : die / 6 * 6, offer(&beam, &l);
    return beam.best[0];
}

static void gamble(Beam *beam, Line l) {
    int8_t *dice = l.tool == LEAD_CAME_NIPPERS ? l.p.wheel : l.pool;
    int tried = 0, total = 0;
    l.rolls = 1;
    EACH(color, 5) total += l.bag[color];
    EACH(i, l.tool == LEAD_CAME_NIPPERS ? 10 : l.pool_size) {
        int color = dice[i] / 6, like = l.tool == FLUX_REMOVER ? 1 : 1 << color;
        if (dice[i] == NONE || (l.tool != LEAD_CAME_NIPPERS && l.p.players > 1 && tried & like)) continue;
        tried |= like, l.rolled = i;
        float sum = 0;
        if (l.tool == FLUX_REMOVER) EACH(c, 5) {
            int in_bag = l.bag[c] + (c == color);
            if (in_bag) sum += after_roll(l, c * 6).worth * in_bag / (total + 1);
        } else EACH(face, 6) sum += after_roll(l, color * 6 + face).worth / 6;
        l.worth = sum, keep(beam, &l);
    }
}

static Line rerolled(Line l) {
    EACH(i, l.pool_size) l.pool[i] = l.pool[i] / 6 * 6 + below(6);
    return l.rolls = 0, l;
}

static void use_tool(Beam *beam, Line l, int second) {
    switch (l.tool) {
    case EGLOMISE_BRUSH: case COPPER_FOIL_BURNISHER: case LATHEKIN: case TAP_WHEEL:
        move_dice(beam, l);
        break;
    case GROZING_PLIERS: case LENS_CUTTER: case CORK_BACKED_STRAIGHTEDGE: case GRINDING_STONE: case STRIP_CUTTER:
        if (!l.drafted) change_die(beam, &l);
        break;
    case FLUX_BRUSH: case FLUX_REMOVER:
        if (!l.drafted) gamble(beam, l);
        break;
    case LEAD_CAME_NIPPERS:
        if (l.drafted || l.took_wheel_die) gamble(beam, l);
        break;
    case GLAZING_HAMMER:
        if (!l.drafted && second) {
            float sum = 0;
            EACH(sample, 10) sum += finished(rerolled(l)).worth / 10;
            l.rolls = 1, l.worth = sum, keep(beam, &l);
        }
        break;
    case RUNNING_PLIERS:
        if (l.drafted && !second) {
            l.skips = 1, l.p.left--, l.p.place = (l.p.place + l.p.players - 1) % l.p.players;
            EACH(i, l.pool_size) place(beam, drafting(l, i), l.pool[i], 0, -1);
        }
        break;
    default:
        unknown("tool", l.tool);
    }
}

static void pay_and_use(Beam *beam, Line l, int tool, int second) {
    l.tool = tool;
    if (l.p.players > 1) {
        l.p.tokens -= l.p.tool_costs[tool], l.p.tool_costs[tool] = 2;
        if (l.p.tokens >= 0) use_tool(beam, l, second);
        return;
    }
    l.p.tool_costs[tool] = 0;
    EACH(i, l.pool_size) if (l.pool[i] / 6 == TOOL_COLORS[tool]) use_tool(beam, without(l, i), second);
}

static Line play_turn(Line start, int second) {
    Beam beam = {0};
    int solo = start.p.players == 1;
    finish(&beam, start, 3);
    Line plain = beam.best[0], wheel_only = start;
    /* Early tools seldom pay, and weighing them takes most of the time. */
    if (solo || start.p.left < 12 || !below(3)) EACH(tool, 15) if (start.p.tool_costs[tool]) {
        if (start.p.wheels && (tool == FLUX_BRUSH || tool == FLUX_REMOVER)) {
            wheel_only.drafted = 1, wheel_only = finished(wheel_only), wheel_only.drafted = 0;
            pay_and_use(&beam, wheel_only, tool, second);
        } else pay_and_use(&beam, start, tool, second);
        if (plain.drafted) pay_and_use(&beam, plain, tool, second);
    }
    Line best = beam.best[0];
    if (solo && !second && !best.rolls) { /* the second turn follows at once, so weigh the two together */
        float most = -1e9;
        EACH(i, beam.size) if (!beam.best[i].rolls) {
            Line next = beam.best[i];
            next.drafted = 0, next.p.left--;
            float worth = next.skips ? next.worth : finished(next).worth;
            if (worth > most) most = worth, best = beam.best[i];
        }
    }
    if (!best.rolls) return best;
    if (best.tool == GLAZING_HAMMER) return finished(rerolled(best));
    int die = (best.tool == LEAD_CAME_NIPPERS ? best.p.wheel : best.pool)[best.rolled];
    if (best.tool != FLUX_REMOVER) return after_roll(best, die / 6 * 6 + below(6));
    best.bag[die / 6]++;
    die = draw(best.bag);
    return after_roll(best, die);
}
