/* How all figures of one run name and colour its functions and loops. */
#pragma once

#include "figure/chart.h"

/* Per PpLink: the line that joins a loop to its parent. */
extern const PpDash pp_link_dashes[];

const PpBreakdown *pp_request_breakdown(const PpFigureRequest *request);

/* With the default resolved. */
PpSubject pp_request_subject(const PpFigureRequest *request);

/* The group that the first finding is about, or PP_NONE. On a slide, that is the first finding that
 * calls for this figure. */
guint pp_chart_focus(const PpChart *chart);

/* The accent for that group, neutral for one without source, and primary for the others. */
PpInk pp_chart_group_ink(const PpChart *chart, guint group);

PpTableRow pp_chart_group_row(const PpChart *chart, guint group);

/* Names a group. A doubtful name gets a dagger, and the chart the note that explains it. */
void pp_chart_name_group(PpChart *chart, PpCell *cell, guint group);

/* A loop's id. */
void pp_chart_number_loop(PpChart *chart, PpCell *cell, guint loop);

/* A loop's source lines or, without any, its module. */
void pp_chart_locate_loop(PpChart *chart, PpCell *cell, guint loop);

/* Makes a cell strong and accented if its row is that group's. */
void pp_chart_stress(PpChart *chart, PpCell *cell, guint group);

/* "Time", or "Count" for events such as cache misses. */
const char *pp_say_measure(const PpBreakdown *breakdown);

/* The label of the time that no row accounts for. */
const char *pp_say_unlisted(const PpBreakdown *breakdown);

/* "Run gcc, 96 threads, about 77.1 s profiled.", with as much as is known; or "". */
const char *pp_say_run_context(const PpFigureRequest *request, PpArena *arena);

/* "98 other loops", with ", none above 0.40%" where there is room and `largest_pct` is known. */
const char *pp_chart_say_others(PpChart *chart, guint count, const char *noun, double largest_pct);
