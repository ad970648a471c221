#pragma once

#include <glib.h>
#include <perfplate/perfplate.h>

/* A NULL string was not given. */
struct PpOptions {
    char *template_name, *figure, *size, *theme, *title, *baseline, *source_root, *date;
    GHashTable *parameters; /* of the template */
    GPtrArray *labels;
    GPtrArray *renames; /* "OLD=NEW" */
    GRegex *only;
    double dpi, max_slowdown_pct;
    gboolean is_transparent, has_live_svg_text, is_ungrouped, keeps_paths, is_anonymous;
};

G_DEFINE_AUTOPTR_CLEANUP_FUNC(PpOptions, pp_options_free)

/* An anonymous report keeps none, whatever was asked. */
gboolean pp_options_keep_paths(const PpOptions *options);

/* Takes NULL for the defaults. */
PpOptions *pp_options_copy(const PpOptions *options);
