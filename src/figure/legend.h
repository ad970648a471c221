/* What stands above a chart's rows. Both draw from scene->height on, and raise it. */
#pragma once

#include "figure/chart.h"

/* `keys` holds PpKey. */
void pp_legend_draw(const PpFrame *frame, const GArray *keys, PpScene *scene);

void pp_strip_draw(const PpChart *chart, PpScene *scene);
