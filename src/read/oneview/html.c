#include "read/oneview/html.h"

#include "base/limits.h"
#include "base/number.h"
#include "read/oneview/page.h"
#include "read/oneview/summary.h"
#include "read/table/resolve.h"

static PpSummary
summary_of(const PpBuilder *builder, guint run)
{
    return (PpSummary){ pp_builder_profile(builder), pp_builder_run(builder, run) };
}

static gboolean
read_profile_table(PpBuilder *builder, const PpPageTable *table, PpLayout *layout, GError **error)
{
    PpTableStart start = {
        .layout = layout,
        .place = pp_page_row(table, 0)->place,
        .mark = PP_MARK_POINT,
        .is_page = TRUE,
    };
    guint last_width = pp_page_row(table, table->rows->len - 1)->cells.count;
    guint first =
        table->rows->len > 1 && pp_layout_take_row(layout, pp_page_row(table, 1)->cells, last_width)
            ? 2
            : 1;
    PpCells first_row =
        first < table->rows->len ? pp_page_row(table, first)->cells : (PpCells){ 0 };
    PpInput *input = pp_builder_input(builder);

    if (!pp_layout_resolve(layout, first_row, start.place, error) ||
        !pp_builder_begin_table(builder, start, error)) {
        return FALSE;
    }
    if (input->format == NULL) {
        input->format =
            pp_profile_intern(pp_builder_profile(builder),
                              layout->is_comparison ? PP_FORMAT_COMPARISON : PP_FORMAT_REPORT);
    }
    for (guint i = first; i < table->rows->len; i++) {
        const PpRow *row = pp_page_row(table, i);

        if (row->cells.count == 1) {
            input->skipped_lines += pp_cells_width(row->cells);
        } else if (row->cells.count < layout->width || pp_cells_width(row->cells) > layout->width) {
            return pp_fail_at(
                error, PP_ERROR_PARSE, row->place,
                "the row has %s, but the header calls for %u; generate the report again",
                pp_count(row->cells.count, "cell").text, layout->width);
        } else if (!pp_builder_add_row(builder, row, error)) {
            return FALSE;
        }
    }
    return pp_builder_end_table(builder, error);
}

static gboolean
read_profile(PpBuilder *builder, const PpPage *page, GError **error)
{
    for (guint i = 0; i < page->tables->len; i++) {
        const PpPageTable *table = page->tables->pdata[i];
        g_autoptr(PpLayout) layout =
            table->rows->len > 0 ? pp_layout_new(pp_page_row(table, 0)->cells) : NULL;

        if (layout != NULL && pp_layout_likeness(layout) == PP_LIKENESS_SURE) {
            return read_profile_table(builder, table, layout, error);
        }
    }
    return TRUE;
}

/* A speedup takes two rows: "Clean | Potential Speedup | 1.02", then "Nb Loops to get 80% | 1". */
static void
read_global_metrics(PpBuilder *builder, const PpPageTable *table)
{
    const char *group = "";

    for (guint i = 0; i < table->rows->len; i++) {
        const PpRow *row = pp_page_row(table, i);
        gboolean starts_group = pp_header_equal(pp_page_text(row, 1), "potential speedup");
        const char *label = pp_page_text(row, starts_group ? 1 : 0);

        group = starts_group ? pp_page_text(row, 0) : group;

        g_autofree char *name = starts_group || g_str_has_prefix(label, "Nb Loops")
                                    ? g_strdup_printf("%.80s - %s", group, label)
                                    : g_strdup(label);
        guint first = starts_group ? 2 : 1;

        for (guint run = 0; run < pp_builder_run_count(builder) && first + run < row->cells.count;
             run++) {
            pp_summary_add_metric(summary_of(builder, run), name, pp_page_text(row, first + run));
        }
    }
}

static gboolean
is_repeat(const char *text)
{
    return g_str_has_prefix(text, "same as r");
}

/* Some versions count "same as r1" from 1, although the columns start at r0. A repeat names a
 * column before its own, so that of the second column gives them away. */
static guint
find_first_number(const PpPageTable *table)
{
    for (guint i = 0; i < table->rows->len; i++) {
        if (g_str_equal(pp_page_text(pp_page_row(table, i), 2), "same as r1")) {
            return 1;
        }
    }
    return 0;
}

static void
read_facts_by_run(PpBuilder *builder, const PpPageTable *table)
{
    guint first_number = find_first_number(table);

    for (guint i = 1; i < table->rows->len; i++) {
        const PpRow *row = pp_page_row(table, i);

        for (guint run = 0; run < pp_builder_run_count(builder) && run + 1 < row->cells.count;
             run++) {
            PpCell *cell = &row->cells.cells[run + 1];
            guint64 earlier =
                is_repeat(cell->text)
                    ? g_ascii_strtoull(cell->text + strlen("same as r"), NULL, 10) - first_number
                    : run;

            *cell = earlier < run ? row->cells.cells[earlier + 1] : *cell;
            if (!is_repeat(cell->text)) {
                pp_summary_add_fact(summary_of(builder, run), pp_page_text(row, 0), cell->text);
            }
        }
    }
}

static void
read_facts(PpBuilder *builder, const PpPageTable *table)
{
    if (g_str_equal(pp_page_text(pp_page_row(table, 0), 1), "r0")) {
        read_facts_by_run(builder, table);
        return;
    }
    for (guint i = 0; i < table->rows->len; i++) {
        const PpRow *row = pp_page_row(table, i);

        for (guint key = 0; key < row->cells.count; key += 2) {
            pp_summary_add_fact(summary_of(builder, 0), pp_page_text(row, key),
                                pp_page_text(row, key + 1));
        }
    }
}

/* A stability report has the least, the median and the greatest time of its repetitions. */
static void
read_spread(PpRun *run, const PpPageTable *table)
{
    const PpRow *names = pp_page_row(table, 0);

    for (guint i = 0; table->rows->len == 2 && i < names->cells.count; i++) {
        const char *name = pp_page_text(names, i);
        double time = pp_summary_number(pp_page_text(pp_page_row(table, 1), i));

        if (!isnan(time) &&
            (g_str_equal(name, "min") || g_str_equal(name, "med") || g_str_equal(name, "max"))) {
            g_array_append_val(run->repeats, time);
        }
    }
    run->repeat_count = run->repeats->len;
}

/* The top rows are the runs or, before there were several, the nodes of the only one. */
static void
read_categories(PpBuilder *builder, const PpPageTable *table)
{
    const PpRow *names = pp_page_row(table, 0);
    guint runs = pp_builder_run_count(builder);
    g_autoptr(GPtrArray) tops = g_ptr_array_new();

    for (guint i = 1; i < table->rows->len; i++) {
        if (pp_page_row(table, i)->depth == 1) {
            g_ptr_array_add(tops, pp_page_row(table, i));
        }
    }
    for (guint run = 0; run < runs && (runs == 1 || tops->len == runs); run++) {
        guint end = runs == 1 ? tops->len : run + 1;

        for (guint column = 2; column < MIN(names->cells.count, PP_MAX_RUN_COLUMNS); column++) {
            double weights = 0;
            double sum = 0;

            for (guint top = run; top < end; top++) {
                double time =
                    end - run > 1 ? pp_summary_number(pp_page_text(tops->pdata[top], 1)) : 1;

                weights += time;
                sum += time * pp_or(pp_summary_number(pp_page_text(tops->pdata[top], column)), 0);
            }
            pp_summary_add_category(summary_of(builder, run), pp_page_text(names, column),
                                    weights > 0 ? sum / weights : NAN);
        }
    }
}

/* Of a run's environment only the thread counts are kept: the rest may be private. */
static void
read_settings(PpBuilder *builder, const PpPageTable *table)
{
    for (guint run = 0; run < table->rows->len; run++) {
        g_auto(GStrv) lines = g_strsplit(pp_page_text(pp_page_row(table, run), 1), "\n", -1);
        g_autoptr(GString) settings = g_string_new(NULL);

        for (char **line = lines; *line != NULL; line++) {
            const char *colon = strstr(*line, ": ");

            if (colon != NULL && g_strstr_len(*line, colon - *line, "_NUM_THREADS") != NULL) {
                g_string_append_printf(settings, " %.*s=%s", (int)(colon - *line), *line,
                                       colon + 2);
            }
        }
        if (settings->len > 0) {
            pp_builder_run(builder, run)->facts[PP_FACT_SETTINGS] =
                pp_profile_intern(pp_builder_profile(builder), settings->str + 1);
        }
    }
}

static void
read_summary_table(PpBuilder *builder, const PpPageTable *table)
{
    const PpRow *top = pp_page_row(table, 0);

    if (g_str_equal(table->id, "_tab_global_metrics")) {
        read_global_metrics(builder, table);
    } else if (g_str_equal(table->id, "_OV_exp_summary") ||
               g_str_equal(table->id, "_OV_conf_summary")) {
        read_facts(builder, table);
    } else if (g_str_equal(table->heading, "Total Time") &&
               g_str_equal(pp_page_text(top, 0), "min")) {
        read_spread(pp_builder_run(builder, 0), table);
    } else if (g_str_equal(pp_page_text(top, 0), "ID") &&
               pp_header_equal(pp_page_text(top, 1), "time s") && table->rows->len > 1) {
        read_categories(builder, table);
    } else if (strstr(table->heading, "Runs Description") != NULL &&
               g_str_has_prefix(pp_page_text(top, 0), "Run ") &&
               table->rows->len == pp_builder_run_count(builder)) {
        read_settings(builder, table);
    }
}

/* A single run has its version only in a heading: "program - date - MAQAO 2.20.1". */
static void
read_version(PpBuilder *builder, const PpPage *page)
{
    static const char sign[] = " - MAQAO ";

    for (guint i = 0; i < page->headings->len; i++) {
        char *at = g_strrstr(page->headings->pdata[i], sign);

        for (guint run = 0; at != NULL && run < pp_builder_run_count(builder); run++) {
            pp_summary_add_fact(summary_of(builder, run), "MAQAO version", at + strlen(sign));
        }
    }
}

gboolean
pp_html_read(PpBuilder *builder, const PpSource *source, GError **error)
{
    g_autoptr(PpPage) page = pp_page_parse(source, error);

    if (page == NULL || !read_profile(builder, page, error)) {
        return FALSE;
    }
    if (pp_builder_run_count(builder) == 0) {
        return pp_fail_at(error, PP_ERROR_NO_DATA, (PpPlace){ source->path, 1 },
                          "the page has no table of functions or loops; pass a ONE View folder, or "
                          "its fcts_and_loops.html, loops_index.html or functions.html");
    }
    for (guint i = 0; i < page->tables->len; i++) {
        const PpPageTable *table = page->tables->pdata[i];

        if (table->rows->len > 0) {
            read_summary_table(builder, table);
        }
    }
    read_version(builder, page);
    return TRUE;
}

static gboolean
read_lone_page(PpProfile *profile, PpSource *source, GError **error)
{
    g_autoptr(PpBuilder) builder = pp_builder_new(profile);

    return pp_html_read(builder, source, error) &&
           pp_builder_finish(builder, (PpPlace){ source->path, 1 }, error);
}

const PpReader pp_html_reader = {
    .name = "html",
    .probe = pp_page_probe,
    .read = read_lone_page,
};
