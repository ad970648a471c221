/* Whether a heatmap can be drawn, and what its title says. */
#pragma once

#include "figure/figure.h"

gboolean pp_heatmap_is_of_loops(const PpFigureRequest *request);

/* Whether these times take enough of some run's total to be worth a row. */
gboolean pp_heatmap_is_hot(const PpComparison *comparison, const double *times);

const char *pp_heatmap_obstacle(const PpFigureRequest *request);
PpCaption pp_heatmap_caption(const PpFigureRequest *request, PpArena *arena);
