/* The value net, and how it learns. bot/computer/net/value.py runs the same forward pass. */

#include <math.h>
#include "features.c"

typedef struct {
    float first[FEATURES][WIDE], second[WIDE][NARROW], bias[NARROW], narrow_out[NARROW], wide_out[WIDE];
} Net;
typedef struct { float wide[WIDE], narrow[NARROW]; } Units;

enum { DENSE = WIDE * NARROW + 2 * NARROW + WIDE, BATCH = 32 }; /* DENSE: the weights from `second` on */

Net net __attribute__((aligned(64)));
Net mid_round __attribute__((aligned(64))); /* while the duel net learns, this judges between a round's two turns */
static float uses[FEATURES], wide_scale[WIDE], gradient[DENSE], momentum[DENSE], scale[DENSE];
static int batched;

/* Runs a net's first `width` units. Unit 0 also goes straight to the output, which gives every feature a linear term. */
static inline __attribute__((always_inline)) float run(const Net *n, int width, const Active *active, Units *units) {
    float wide[WIDE] = {0}, narrow[NARROW];
    EACH(i, active->count) EACH(j, width) wide[j] += n->first[active->rows[i]][j];
    float out = wide[0];
    EACH(j, width) wide[j] = MAX(wide[j], 0), out += wide[j] * n->wide_out[j];
    memcpy(narrow, n->bias, sizeof narrow);
    int on[WIDE], count = 0; /* most units are off */
    EACH(j, width) on[count] = j, count += wide[j] > 0;
    EACH(i, count) EACH(k, NARROW) narrow[k] += wide[on[i]] * n->second[on[i]][k];
    EACH(k, NARROW) narrow[k] = MAX(narrow[k], 0), out += narrow[k] * n->narrow_out[k];
    memcpy(units->wide, wide, sizeof wide);
    memcpy(units->narrow, narrow, sizeof narrow);
    return out * POINTS_PER_UNIT;
}

static float forward(const Active *active, Units *units) { return run(&net, WIDE, active, units); }

/* Returns the final score to expect. */
float value(const Position *p) {
    Active active;
    Units units;
    int points = describe(p, &active);
    if (DUEL && p->left % 2) return points + run(&mid_round, USUAL_WIDE, &active, &units);
    return points + (p->left ? forward(&active, &units) : 0);
}

static void adam_step(float rate) {
    float *weights = (float *)((char *)&net + sizeof net.first);
    EACH(i, DENSE) {
        momentum[i] += 0.1f * (gradient[i] - momentum[i]);
        scale[i] += 0.01f * (gradient[i] * gradient[i] - scale[i]);
        weights[i] -= rate * momentum[i] / sqrtf(scale[i] + 1e-6f);
        gradient[i] = 0;
    }
}

/* Takes one step towards `target`, the points still to come. Rows that were seldom used take longer steps. */
static void learn(const Active *active, float target, float rate) {
    Units units;
    float error = (forward(active, &units) - target) / POINTS_PER_UNIT, narrow[NARROW], wide[WIDE];
    float *bias = gradient + WIDE * NARROW, *narrow_out = bias + NARROW, *wide_out = narrow_out + NARROW;
    EACH(k, NARROW) {
        narrow[k] = units.narrow[k] > 0 ? error * net.narrow_out[k] : 0;
        bias[k] += narrow[k], narrow_out[k] += error * units.narrow[k];
    }
    EACH(j, WIDE) {
        float back = error * net.wide_out[j];
        EACH(k, NARROW) back += narrow[k] * net.second[j][k], gradient[j * NARROW + k] += narrow[k] * units.wide[j];
        wide[j] = units.wide[j] > 0 ? back : 0;
        wide_out[j] += error * units.wide[j];
    }
    wide[0] += error;
    EACH(j, WIDE) {
        wide_scale[j] += 0.002f * (wide[j] * wide[j] - wide_scale[j]);
        wide[j] /= sqrtf(wide_scale[j] + 1e-8f);
    }
    EACH(i, active->count) {
        int row = active->rows[i];
        float step = rate * (1 + (DUEL ? 60 : 200) / sqrtf(400 + ++uses[row]));
        EACH(j, WIDE) net.first[row][j] -= step * wide[j];
        if (DUEL) EACH(side, 2) { /* the phases before and after learn half as much */
            int near = row + (side ? FEATURES_PER_PHASE : -FEATURES_PER_PHASE);
            if (near >= 0 && near < FEATURES) EACH(j, WIDE) net.first[near][j] -= step / 2 * wide[j];
        }
    }
    if (++batched % BATCH == 0) adam_step(3 * rate);
}

float *feature_uses(void) { return uses; }
