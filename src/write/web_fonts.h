/* The parts of a theme's fonts that a page uses, as CSS. */
#pragma once

#include "scene/scene.h"

typedef struct PpWebFonts PpWebFonts;

PpWebFonts *pp_web_fonts_new(void);
void pp_web_fonts_free(PpWebFonts *fonts);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PpWebFonts, pp_web_fonts_free)

/* Notes the characters of a rich text whose unmarked parts have the style `base`. */
void pp_web_fonts_use(PpWebFonts *fonts, PpStyle base, const char *rich);
void pp_web_fonts_use_scene(PpWebFonts *fonts, const PpScene *scene);

/* Appends an @font-face rule for each style in use, of weight 400 or 600, with the font inside. The
 * two families are named `text_family` and `code_family`. */
void pp_web_fonts_append_css(const PpWebFonts *fonts, const PpTheme *theme, const char *text_family,
                             const char *code_family, GString *css);
