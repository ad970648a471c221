#include "profile/view.h"

static GPtrArray *
copy_structs(const GPtrArray *structs, gsize size)
{
    GPtrArray *copies = g_ptr_array_new_full(structs->len, g_free);

    for (guint i = 0; i < structs->len; i++) {
        g_ptr_array_add(copies, g_memdup2(structs->pdata[i], size));
    }
    return copies;
}

PpProfile *
pp_profile_view_new(PpProfile *original)
{
    PpProfile *view = g_memdup2(original, sizeof *original);

    view->inputs = copy_structs(original->inputs, sizeof(PpInput));
    view->runs = copy_structs(original->runs, sizeof(PpRun));
    return view;
}

static PpSheet
copy_sheet(const PpSheet *sheet)
{
    PpSheet copy;

    pp_sheet_init(&copy);
    for (guint i = 0; i < sheet->columns->len; i++) {
        PpColumn *column = g_memdup2(sheet->columns->pdata[i], sizeof *column);

        g_array_ref(column->numbers);
        column->texts = g_ptr_array_copy(column->texts, NULL, NULL);
        g_ptr_array_add(copy.columns, column);
        if (column->metric != PP_METRIC_NONE) {
            copy.by_metric[column->metric] = column;
        }
    }
    return copy;
}

static void
copy_regions(gpointer loop, gpointer regions, gpointer copies)
{
    g_hash_table_insert(copies, loop, g_array_copy(regions));
}

static void
copy_run_rows(PpRun *run)
{
    GHashTable *regions = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_array_unref);

    g_hash_table_foreach(run->loop_regions, copy_regions, regions);
    run->loop_regions = regions;
    run->categories = g_array_copy(run->categories);
    run->global_metrics = g_array_copy(run->global_metrics);
    run->functions = g_array_copy(run->functions);
    run->loops = g_array_copy(run->loops);
    run->function_values = copy_sheet(&run->function_values);
    run->loop_values = copy_sheet(&run->loop_values);
}

static void
copied_run_free(gpointer run)
{
    pp_run_free_rows(run);
    g_free(run);
}

static void
copied_input_free(gpointer data)
{
    PpInput *input = data;

    g_ptr_array_unref(input->notes);
    g_free(input);
}

void
pp_profile_view_copy_rows(PpProfile *view)
{
    for (guint i = 0; i < view->inputs->len; i++) {
        PpInput *input = pp_profile_input(view, i);

        input->notes = g_ptr_array_copy(input->notes, NULL, NULL);
    }
    for (guint i = 0; i < view->runs->len; i++) {
        copy_run_rows(pp_profile_run(view, i));
    }
    g_ptr_array_set_free_func(view->inputs, copied_input_free);
    g_ptr_array_set_free_func(view->runs, copied_run_free);
}

void
pp_profile_view_free(PpProfile *view)
{
    g_ptr_array_unref(view->inputs);
    g_ptr_array_unref(view->runs);
    g_free(view);
}
