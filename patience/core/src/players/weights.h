/* What a player cares about, and how far it looks. `survey/weights.py` has the same numbers, and says what each is. */
#ifndef WEIGHTS_H
#define WEIGHTS_H

enum {
    TO_CLEAR = 8,
    TO_REMOVE = 64,
    BURIED = 64,
    STACKED = 16,
    IN_THE_WAY = 2,
    FREE = 1,
    REMOVAL = 480,
    WILD = 200,
    RUN = 60,
    LONGEST_RUN = 32,
    NO_HURRY = 6,
    RUN_BREADTH = 48,
    BLUR = 200,
    TRIES = 8,
    DOUBT = 3,
};

#endif
