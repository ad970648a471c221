/* A drawing as a list of placed shapes and texts, in points, with y downwards. Every graphical
 * format is written from one. */
#pragma once

#include "base/arena.h"
#include "scene/theme.h"

typedef struct {
    double x, y, width, height;
} PpBox;

typedef enum {
    PP_DASH_NONE,
    PP_DASH_DASHED,
    PP_DASH_DOTTED,
} PpDash;

typedef struct {
    PpInk ink;
    double width;
    PpDash dash;
} PpPen;

typedef struct {
    double size;
    PpStyle style;
    PpInk ink;
} PpFont;

typedef enum {
    PP_MARK_RECTANGLE, /* filled if its weight is 0, and otherwise outlined */
    PP_MARK_CIRCLE,    /* likewise; inscribed in the box */
    PP_MARK_LINE,      /* from (x, y) to (x + width, y + height) */
    PP_MARK_TEXT,      /* plain text that starts at x, on the baseline y */
    PP_MARK_IMAGE,
    PP_MARK_BOOKMARK, /* draws nothing */
} PpMarkKind;

typedef struct {
    float x, y, width, height;
    float weight; /* a pen's width or a font's size */
    guint8 kind, ink;
    guint8 variant; /* a PpDash, a PpStyle, or a bookmark's level from 1 */
    union {
        const char *text;
        GBytes *png; /* borrowed */
    };
} PpMark;

typedef struct {
    double width, height;
    GArray *marks; /* PpMark, back to front */
    PpArena *arena;
} PpScene;

PpScene *pp_scene_new(double width);
void pp_scene_free(PpScene *scene);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PpScene, pp_scene_free)

void pp_scene_fill(PpScene *scene, PpBox box, PpInk ink);
void pp_scene_outline(PpScene *scene, PpBox box, PpPen pen);
void pp_scene_hatch(PpScene *scene, PpBox box, PpPen pen);
void pp_scene_line(PpScene *scene, double x0, double y0, double x1, double y1, PpPen pen);
/* A pen of width 0 fills it. */
void pp_scene_circle(PpScene *scene, double x, double y, double radius, PpPen pen);
/* The box's y is the baseline. Text is placed through layout/text.h, which measures it. */
void pp_scene_text(PpScene *scene, PpBox box, PpFont font, const char *text, gsize length);
void pp_scene_image(PpScene *scene, PpBox box, GBytes *png);
void pp_scene_bookmark(PpScene *scene, double y, guint level, const char *text);

/* Copies all of `part` in, moved by (x, y). */
void pp_scene_place(PpScene *scene, const PpScene *part, double x, double y);

typedef struct {
    double top, bottom;
} PpBand;

/* The same for only the marks that begin within a band of its height. */
void pp_scene_place_band(PpScene *scene, const PpScene *part, double x, double y, PpBand band);

PpBox pp_mark_bounds(const PpMark *mark);

/* The lengths of a dash and of the gap after it, for a line drawn with square-cut ends. */
void pp_dash_pattern(const PpMark *line, double pattern[2]);

static inline const PpMark *
pp_scene_mark(const PpScene *scene, guint index)
{
    return &g_array_index(scene->marks, PpMark, index);
}
