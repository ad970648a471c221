/* Builds runs from the rows of tables, whether they come from text, CSV or HTML. The first table
 * makes the runs; later ones, of the same experiment, add to the same functions and loops. */
#pragma once

#include "read/table/values.h"

#define PP_ONEVIEW_CLOCK "ONE View"

typedef struct PpBuilder PpBuilder;

PpBuilder *pp_builder_new(PpProfile *profile);
void pp_builder_free(PpBuilder *builder);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PpBuilder, pp_builder_free)

gboolean pp_builder_begin_table(PpBuilder *builder, PpTableStart start, GError **error);
gboolean pp_builder_add_row(PpBuilder *builder, const PpRow *row, GError **error);
gboolean pp_builder_end_table(PpBuilder *builder, GError **error);

/* Call it once, after the last table and the summary. Fails if no table had a row. */
gboolean pp_builder_finish(PpBuilder *builder, PpPlace place, GError **error);

guint pp_builder_run_count(const PpBuilder *builder);
PpRun *pp_builder_run(const PpBuilder *builder, guint index);
PpProfile *pp_builder_profile(const PpBuilder *builder);

/* The input that is being read. */
PpInput *pp_builder_input(const PpBuilder *builder);

/* Adds a sentence to the input's notes, once. */
void pp_builder_note(PpBuilder *builder, const char *sentence);
