/* Lets test_turns.py call the trainer's static functions, and see every line that they weigh. */

static void record(const void *line);
#define ON_OFFER record
#include "selfplay.c"

enum { MOST_RECORDED = 50000 };
const int line_size = sizeof(Line);
Line recorded[MOST_RECORDED];
static int count;

static void record(const void *line) {
    if (count == MOST_RECORDED) abort();
    recorded[count++] = *(const Line *)line;
}

/* Tool 0 stands for none. Returns how many lines were recorded. */
int weigh(const Line *start, int tool, int second) {
    Beam beam = {0};
    count = 0;
    if (tool) pay_and_use(&beam, *start, tool, second);
    else finish(&beam, *start, BEAM);
    return count;
}

void play(Line *line, int second) {
    count = 0;
    *line = play_turn(*line, second);
}

void use(const Line *line) {
    Beam beam = {0};
    use_tool(&beam, *line, 0);
}
