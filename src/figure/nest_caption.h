/* Which functions a nest diagram is about, and what its title says. */
#pragma once

#include "figure/figure.h"

/* Whether it shows every region and loop of chosen functions, and not an overview. */
gboolean pp_nest_is_full(const PpFigureRequest *request);
gboolean pp_nest_is_candidate(const PpFigureRequest *request, guint group);

const char *pp_nest_obstacle(const PpFigureRequest *request);
PpCaption pp_nest_caption(const PpFigureRequest *request, PpArena *arena);
