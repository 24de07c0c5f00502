/* The searches for any game that the core plays, whether its cards stay in place or not. */
#ifndef OVER_PILES_H
#define OVER_PILES_H

#include "depth_first_piles.h"
#include "walk_piles.h"

#endif
