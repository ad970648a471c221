/* XML templates, which turn an analysis into a document. docs/templates.md is the language. */
#pragma once

#include "analyse/analysis.h"
#include "document/document.h"

typedef struct PpTemplate PpTemplate;

typedef enum {
    PP_MEDIUM_PAGES,    /* PDF */
    PP_MEDIUM_IMAGE,    /* one tall SVG or PNG */
    PP_MEDIUM_SCREEN,   /* HTML, where tables scroll, sort and fold */
    PP_MEDIUM_TEXT,     /* Markdown */
    PP_MEDIUM_TERMINAL, /* plain text */
    PP_MEDIUM_DATA,     /* CSV and LaTeX, which hold only tables */
    PP_MEDIUM_COUNT,
} PpMedium;

typedef struct {
    const PpAnalysis *analysis;
    PpMedium medium;
    GHashTable *parameters;  /* name -> value, both strings; may be NULL */
    const char *title;       /* the user's plain text, in place of the headline; or NULL */
    const char *size;        /* the user's, in place of the template's page; or NULL */
    const char *source_root; /* the only folder from which source lines are read; or NULL */
    const char *date;        /* for a profile without one of its own; or NULL */
    GBytes *logo;            /* the theme's; or NULL */
} PpTemplateInput;

/* A built-in template's name, or the path of a file. All that can be checked without a profile is
 * checked here. The built-in "figure" draws a lone figure, and takes the parameters kind, of, show
 * and top. */
PpTemplate *pp_template_load(const char *name_or_path, GError **error);
void pp_template_free(PpTemplate *template);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PpTemplate, pp_template_free)

/* The analysis must outlive the document. */
PpDocument *pp_template_evaluate(const PpTemplate *template, const PpTemplateInput *input,
                                 GError **error);

/* The built-in templates, by index: NULL past the last. */
const char *pp_template_builtin_name(guint index);
const char *pp_template_builtin_summary(guint index);
/* The XML of one, which lives for ever. */
const char *pp_template_builtin_text(const char *name, GError **error);
