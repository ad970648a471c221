/* Colours, fonts and sizes. Drawings name colours by role, so that one scene suits any theme. */
#pragma once

#include <glib.h>

#include "base/rich.h"

/* Steps of the diverging scale, from much slower through equal to much faster. */
#define PP_HEAT_STEPS 25
#define PP_SERIES_COUNT 6

typedef enum {
    PP_INK_TEXT,
    PP_INK_MUTED,
    PP_INK_PAPER,
    PP_INK_RULE,
    PP_INK_HAIRLINE,
    PP_INK_ACCENT,       /* what the finding is about; also for text */
    PP_INK_ACCENT_PALE,  /* behind it */
    PP_INK_PRIMARY,      /* the user's code */
    PP_INK_PRIMARY_DEEP, /* also for text */
    PP_INK_PRIMARY_PALE,
    PP_INK_NEUTRAL, /* libraries and the rest */
    PP_INK_NEUTRAL_DEEP,
    PP_INK_NEUTRAL_PALE,
    PP_INK_SERIES,
    PP_INK_HEAT = PP_INK_SERIES + PP_SERIES_COUNT,
    /* Added to a fill's ink, gives the ink of text that reads on it. */
    PP_INK_ON = PP_INK_HEAT + PP_HEAT_STEPS,
    PP_INK_COUNT = 2 * PP_INK_ON,
} PpInk;

static inline PpInk
pp_ink_on(PpInk fill)
{
    return (PpInk)(PP_INK_ON + fill);
}

/* Font sizes in points. */
typedef struct {
    double title, heading, lead, body, small;
} PpTypeScale;

typedef enum {
    PP_SCALE_PAGE,
    PP_SCALE_PAPER, /* a figure in a paper's column */
    PP_SCALE_SLIDE,
    PP_SCALE_COUNT,
} PpScaleName;

typedef struct {
    guint32 colors[PP_INK_COUNT];  /* 0xRRGGBB */
    GBytes *fonts[PP_STYLE_COUNT]; /* TrueType or OpenType files */
    PpTypeScale scales[PP_SCALE_COUNT];
    GBytes *logo; /* a PNG file, or NULL */
} PpTheme;

/* A built-in theme's name, or the path of a theme file. */
PpTheme *pp_theme_load(const char *name_or_path, GError **error);
void pp_theme_free(PpTheme *theme);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PpTheme, pp_theme_free)

/* WCAG's contrast ratio, from 1 to 21. */
double pp_color_contrast(guint32 a, guint32 b);
