/* Nested rollout policy adaptation (Rosin, 2011): play at random, and lean ever more towards the best line so far.
 *
 * A policy is a weight for each code of a move. Each level hands its policy down, gets a line back, and adapts its own
 * policy to the best that it has had. It finds wins where depth first drowns in one early mistake. */
#include "job.h"

enum { CODES = 1 << 13, LEVELS = 2, MOST_STEPS = 1024, MOST_OPTIONS = 8192 };
static const int ROUNDS[LEVELS] = {40, 60};
static const float RATE = 1.0f, HEAVIEST = 1e12f;

typedef struct {
    uint16_t code;
    float leaning;
} Option;

/* The choices along one line. Steps with only one move are left out. */
typedef struct {
    int64_t worth;
    int steps;
    uint16_t ends[MOST_STEPS], chosen[MOST_STEPS];
    Option options[MOST_OPTIONS];
} Record;

struct Rollouts {
    bool begun;
    int rounds[LEVELS];
    Record *best[LEVELS], *latest, records[LEVELS + 1];
    float policy[LEVELS][CODES], leanings[CHOICES], weights[CHOICES];
    uint32_t codes[CHOICES];
};

void start_rollouts(Job *job) {
    job->rollouts = take(job, sizeof(Rollouts));
    if (job->rollouts)
        job->rollouts->begun = false;
}

/* e to a power from -1 to 1, nearly. */
static float growth(float x) {
    x = 1 + x / 4 + x * x / 32;
    x *= x;
    return x * x;
}

static void adapt(float *policy, const Record *record) {
    for (int step = 0, first = 0; step < record->steps; first = record->ends[step++]) {
        const Option *options = record->options;
        float total = 0;
        for (int at = first; at < record->ends[step]; at++)
            total += policy[options[at].code] * options[at].leaning;
        for (int at = first; at < record->ends[step]; at++) {
            float *weight = &policy[options[at].code];
            float share = *weight * options[at].leaning / total;
            float grown = *weight * growth(RATE * ((float)(at == record->chosen[step]) - (share < 1 ? share : 1)));
            if (grown < HEAVIEST && grown > 1 / HEAVIEST)
                *weight = grown;
        }
    }
}

static int pick(Job *job, const float *weights, int count) {
    float total = 0;
    for (int choice = 0; choice < count; choice++)
        total += weights[choice];
    float left = total * (float)(roll(job) >> 40) / (float)(1 << 24);
    int last = -1;
    for (int choice = 0; choice < count && left >= 0; choice++) {
        if (weights[choice] > 0) {
            left -= weights[choice];
            last = choice;
        }
    }
    return last;
}

static void note(Rollouts *r, int count, int chosen) {
    Record *record = r->latest;
    int first = record->steps ? record->ends[record->steps - 1] : 0;
    if (count < 2 || record->steps == MOST_STEPS || first + count > MOST_OPTIONS)
        return;
    for (int choice = 0; choice < count; choice++)
        record->options[first + choice] = (Option){(uint16_t)(r->codes[choice] % CODES), r->leanings[choice]};
    record->chosen[record->steps] = (uint16_t)(first + chosen);
    record->ends[record->steps++] = (uint16_t)(first + count);
}

static void play_once(Job *job, Rollouts *r) {
    const Walker *walker = &job->walker;
    walker->begin(walker->self);
    r->latest->steps = 0;
    job->nodes++;
    Played played = PLAYED;
    for (int step = 0; played == PLAYED && step < 2 * MOST_STEPS; step++) {
        int count = walker->choices(walker->self, r->codes, r->leanings), chosen = -1;
        for (int choice = 0; choice < count; choice++)
            r->weights[choice] = r->policy[0][r->codes[choice] % CODES] * r->leanings[choice];
        played = REFUSED;
        while (played == REFUSED && (chosen = pick(job, r->weights, count)) >= 0) {
            r->weights[chosen] = 0;
            played = walker->play(walker->self, chosen);
            job->nodes++;
        }
        if (played != REFUSED)
            note(r, count, chosen);
    }
    r->latest->worth = walker->worth(walker->self);
}

/* Starts this level, and those under it, from the policy of the one above. */
static void hand_down(Rollouts *r, int level) {
    for (; level >= 0; level--) {
        r->rounds[level] = 0;
        for (int code = 0; code < CODES; code++)
            r->policy[level][code] = level + 1 < LEVELS ? r->policy[level + 1][code] : 1;
    }
}

void roll_out(Job *job, int64_t until) {
    Rollouts *r = job->rollouts;
    if (!r->begun) {
        r->begun = true;
        r->latest = &r->records[LEVELS];
        for (int level = 0; level < LEVELS; level++)
            r->best[level] = &r->records[level];
        hand_down(r, LEVELS - 1);
    }
    while (job->nodes < until && !settled(job)) {
        play_once(job, r);
        Record **result = &r->latest;
        int level = 0;
        for (; level < LEVELS; result = &r->best[level++]) {
            if (!r->rounds[level] || (*result)->worth >= r->best[level]->worth) {
                Record *beaten = r->best[level];
                r->best[level] = *result;
                *result = beaten;
            }
            adapt(r->policy[level], r->best[level]);
            if (++r->rounds[level] < ROUNDS[level])
                break;
        }
        hand_down(r, level - 1);
    }
}
