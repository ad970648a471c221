/* Draws scenes with Cairo. */
#pragma once

#include <cairo.h>

#include "scene/scene.h"
#include "scene/typesetter.h"

G_DEFINE_AUTOPTR_CLEANUP_FUNC(cairo_t, cairo_destroy)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(cairo_surface_t, cairo_surface_destroy)

typedef struct PpPainter PpPainter;

/* The context keeps its matrix while the painter lives. */
PpPainter *pp_painter_new(cairo_t *cairo, const PpTheme *theme, PpTypesetter *typesetter);
void pp_painter_free(PpPainter *painter);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PpPainter, pp_painter_free)

/* Fills the scene's area with the theme's paper. */
void pp_paint_paper(PpPainter *painter, const PpScene *scene);
void pp_paint_scene(PpPainter *painter, const PpScene *scene);

/* Turns Cairo's sticky status into an error. */
gboolean pp_cairo_succeeded(cairo_status_t status, GError **error);
