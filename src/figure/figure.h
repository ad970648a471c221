/* The figures, by the names that users know. */
#pragma once

#include "analyse/analysis.h"
#include "document/drawing.h"

typedef enum {
    PP_OF_DEFAULT, /* functions, or loops if the input lists only loops */
    PP_OF_FUNCTIONS,
    PP_OF_LOOPS,
} PpSubject;

typedef struct {
    const PpAnalysis *analysis;
    const char *kind;
    PpSubject of;
    gboolean shows_vectorization; /* a heatmap of loops, in place of time */
    guint top;                    /* rows; 0 for the figure's default */
    guint run;   /* the run shown; or the one set against the baseline. PP_NONE for the default. */
    guint group; /* a nest of this group of that run alone, in full; or PP_NONE */
    gboolean hides_notes;
} PpFigureRequest;

/* Rich text. Both are true however many rows are drawn. */
typedef struct {
    const char *title, *subtitle;
} PpCaption;

/* NULL-terminated. The caller frees only the array. */
const char **pp_figure_kinds(void);

/* For a request of a known kind: NULL if it can be drawn, or else what it lacks, as in "needs
 * loops, and this input lists none". */
const char *pp_figure_obstacle(const PpFigureRequest *request);

/* Both need a request without an obstacle. The analysis must outlive the drawing. */
PpCaption pp_figure_caption(const PpFigureRequest *request, PpArena *arena);
PpDrawing *pp_figure_new(const PpFigureRequest *request);
