/* Where the points still to come will come from, for the coach. It is a linear reading of the net's features
   and units, so learning it leaves the net as it is. bot/computer/net/value.py reads it in the same way. */

#include "net.c"

enum { UNITS = WIDE + NARROW };
static const float NOT_DEALT = 1000; /* the target of an objective that isn't on the table */

struct { float by_feature[FEATURES][SOURCES], by_unit[UNITS][SOURCES]; } sources;

static void read_sources(const Active *active, const float *units, float *ahead) {
    memset(ahead, 0, SOURCES * sizeof *ahead);
    EACH(i, active->count) EACH(s, SOURCES) ahead[s] += sources.by_feature[active->rows[i]][s];
    EACH(j, UNITS) if (units[j]) EACH(s, SOURCES) ahead[s] += units[j] * sources.by_unit[j][s];
}

/* Works out the final points to expect of each source. */
void expect_sources(const Position *p, float *points) {
    Active active;
    Units units;
    describe(p, &active), forward(&active, &units);
    read_sources(&active, (float *)&units, points);
    EACH(s, SOURCES) points[s] = active.scored[s] + (p->left ? points[s] : 0);
}

/* Takes one step of normalized least squares. */
static void learn_sources(const Active *active, const float *targets, float rate) {
    Units both;
    float *units = (float *)&both, step[SOURCES], size = active->count;
    forward(active, &both);
    read_sources(active, units, step);
    EACH(j, UNITS) size += units[j] * units[j];
    EACH(s, SOURCES) step[s] = targets[s] == NOT_DEALT ? 0 : rate * (targets[s] - step[s]) / size;
    EACH(i, active->count) EACH(s, SOURCES) sources.by_feature[active->rows[i]][s] += step[s];
    EACH(j, UNITS) if (units[j]) EACH(s, SOURCES) sources.by_unit[j][s] += units[j] * step[s];
}
