/* A scene as an <svg> element. Its ids and font names are its own, so many can share a page. */
#pragma once

#include "scene/scene.h"
#include "scene/typesetter.h"

typedef enum {
    PP_SVG_OUTLINES,  /* text as shapes, which looks the same everywhere */
    PP_SVG_LIVE_TEXT, /* text as text, in fonts that the file embeds */
    /* Live text for an HTML page, whose style sheet supplies the rest. Fills have the class fN and
     * strokes sN, for the ink N; a text also has tN, for its PpStyle N. It has no size of its own,
     * only a viewBox. */
    PP_SVG_STYLED_BY_PAGE,
} PpSvgMode;

typedef struct {
    PpSvgMode mode;
    const PpTheme *theme;
    PpTypesetter *typesetter;
    const char *title; /* plain text: its text alternative */
    gboolean is_transparent;
} PpSvgOptions;

void pp_svg_append_scene(GString *out, const PpScene *scene, const PpSvgOptions *options);
