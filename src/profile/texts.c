#include "profile/texts.h"

typedef struct {
    PpRewrite rewrite;
    gpointer data;
} Walk;

static void
visit(const Walk *walk, const char **text, PpTextRole role)
{
    if (*text != NULL) {
        *text = walk->rewrite(*text, role, walk->data);
    }
}

static void
visit_sheet(const Walk *walk, const PpSheet *sheet)
{
    for (guint i = 0; i < sheet->columns->len; i++) {
        PpColumn *column = sheet->columns->pdata[i];

        visit(walk, &column->header, PP_TEXT_OTHER);
        for (guint row = 0; row < column->texts->len; row++) {
            const char *text = pp_column_text(column, row);

            visit(walk, &text, PP_TEXT_OTHER);
            pp_column_set_text(column, row, text);
        }
    }
}

static void
visit_measures(const Walk *walk, GArray *measures)
{
    for (guint i = 0; i < measures->len; i++) {
        visit(walk, &g_array_index(measures, PpMeasure, i).name, PP_TEXT_OTHER);
    }
}

static void
visit_loop(const Walk *walk, const PpRun *run, guint loop)
{
    GArray *regions = g_hash_table_size(run->loop_regions) > 0
                          ? g_hash_table_lookup(run->loop_regions, GUINT_TO_POINTER(loop))
                          : NULL;

    visit(walk, &pp_run_loop(run, loop)->lines.file, PP_TEXT_FILE);
    for (guint i = 0; regions != NULL && i < regions->len; i++) {
        visit(walk, &g_array_index(regions, PpLines, i).file, PP_TEXT_FILE);
    }
}

void
pp_run_rewrite_texts(PpRun *run, PpRewrite rewrite, gpointer data)
{
    const Walk walk = { .rewrite = rewrite, .data = data };

    for (guint i = 0; i < run->functions->len; i++) {
        PpFunction *function = pp_run_function(run, i);

        visit(&walk, &function->name, PP_TEXT_FUNCTION);
        visit(&walk, &function->alias, PP_TEXT_OTHER);
        visit(&walk, &function->module, PP_TEXT_MODULE);
        visit(&walk, &function->lines.file, PP_TEXT_FILE);
    }
    for (guint i = 0; i < run->loops->len; i++) {
        visit_loop(&walk, run, i);
    }
    for (PpFact fact = 0; fact < PP_FACT_COUNT; fact++) {
        visit(&walk, &run->facts[fact],
              fact == PP_FACT_APPLICATION ? PP_TEXT_MODULE : PP_TEXT_OTHER);
    }
    visit(&walk, &run->unit, PP_TEXT_OTHER);
    visit(&walk, &run->clock, PP_TEXT_OTHER);
    visit_measures(&walk, run->categories);
    visit_measures(&walk, run->global_metrics);
    visit_sheet(&walk, &run->function_values);
    visit_sheet(&walk, &run->loop_values);
}

const char *
pp_profile_unused_name(PpProfile *profile, GHashTable *taken, const char *text)
{
    const char *wanted = pp_profile_intern(profile, text);
    const char *name = wanted;
    /* The table keeps the last number tried, so that many equal names cost linear time. */
    guint number = GPOINTER_TO_UINT(g_hash_table_lookup(taken, wanted));

    while (g_hash_table_contains(taken, name)) {
        g_autofree char *numbered = g_strdup_printf("%s (%u)", wanted, ++number);

        name = pp_profile_intern(profile, numbered);
    }
    g_hash_table_insert(taken, (gpointer)wanted, GUINT_TO_POINTER(number));
    g_hash_table_insert(taken, (gpointer)name, GUINT_TO_POINTER(1));
    return name;
}
