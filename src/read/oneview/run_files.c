#include "read/oneview/run_files.h"

#include "base/limits.h"
#include "base/number.h"
#include "read/table/header.h"

/* The CSV files' keys for the global metrics, and the pages' names for them. */
static const struct {
    const char *key;
    const char *name;
} metrics[] = {
    { "time", "Total Time (s)" },
    { "application_time", "Total Time (s)" },
    { "profiled_time", "Profiled Time (s)" },
    { "average_active_time", "Average Active Time (s)" },
    { "activity_ratio", "Activity Ratio (%)" },
    { "loops_time", "Time in analyzed loops (%)" },
    { "innerloops_time", "Time in analyzed innermost loops (%)" },
    { "user_time", "Time in user code (%)" },
    { "flow_complexity", "Perfect Flow Complexity" },
    { "array_access_efficiency", "Array Access Efficiency (%)" },
    { "speedup_if_clean", "No Scalar Integer - Potential Speedup" },
    { "speedup_if_fp_vect", "FP Vectorised - Potential Speedup" },
    { "speedup_if_fully_vectorised", "Fully Vectorised - Potential Speedup" },
    { "speedup_if_FP_only", "FP Arithmetic Only - Potential Speedup" },
};

static void
add_pair(PpSummary summary, const char *key, char *value)
{
    for (gsize i = 0; i < G_N_ELEMENTS(metrics); i++) {
        if (g_str_equal(key, metrics[i].key)) {
            pp_summary_add_metric(summary, metrics[i].name, value);
        }
    }
    pp_summary_add_fact(summary, key, value);
}

/* A header and the records after it. */
typedef struct {
    PpRecords names, row;
} Table;

static void
table_clear(Table *table)
{
    pp_records_clear(&table->names);
    pp_records_clear(&table->row);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Table, table_clear)

static Table
table_open(const PpSource *source)
{
    Table table = { .names = pp_records_open(source, ';') };

    pp_records_next(&table.names);
    table.names.count = MIN(table.names.count, PP_MAX_RUN_COLUMNS);
    table.row = pp_records_at(table.names.line, ';');
    return table;
}

static guint
find_column(const Table *table, const char *name)
{
    for (guint i = 0; i < table->names.count; i++) {
        if (g_str_equal(table->names.cells[i].text, name)) {
            return i;
        }
    }
    return PP_NONE;
}

static double
number_in(const Table *table, guint column)
{
    return column < table->row.count ? pp_summary_number(table->row.cells[column].text) : NAN;
}

static void
read_pairs(PpSummary summary, Table *table)
{
    guint column = find_column(table, "value");

    while (pp_records_next(&table->row)) {
        if (column < table->row.count) {
            add_pair(summary, table->row.cells[0].text, table->row.cells[column].text);
        }
    }
}

static void
read_one_row(PpSummary summary, Table *table)
{
    pp_records_next(&table->row);
    for (guint i = 0; i < MIN(table->names.count, table->row.count); i++) {
        add_pair(summary, table->names.cells[i].text, table->row.cells[i].text);
    }
}

static gboolean
is_total_row(const Table *table)
{
    guint node = find_column(table, "Node");

    return g_str_equal(pp_records_text(&table->row, node != PP_NONE ? node : 0),
                       node != PP_NONE ? "_ALL" : "TOTAL");
}

/* Categories are in percent, or else counts of events beside their "#total". */
static void
read_categories(PpSummary summary, Table *table)
{
    while (pp_records_next(&table->row) && !is_total_row(table)) {
    }
    if (!is_total_row(table)) {
        return;
    }
    double events = number_in(table, find_column(table, "#total"));
    double time = number_in(table, find_column(table, "Time (s)"));

    for (guint i = 0; i < table->names.count; i++) {
        const char *name = table->names.cells[i].text;

        if (g_str_has_suffix(name, "(%)")) {
            pp_summary_add_category(summary, name, number_in(table, i));
        } else if (events >= 1 && strpbrk(name, "#(") == NULL) {
            pp_summary_add_category(summary, name, 100 * number_in(table, i) / events);
        }
    }
    summary.run->profiled_time = pp_or(summary.run->profiled_time, time > 0 ? time : NAN);
}

/* The caller frees the text, such as "Exe (%): 96.00, OMP (%): 4.00". */
static char *
name_shares(const Table *table, const char *list)
{
    g_auto(GStrv) shares = g_strsplit(list, ",", PP_MAX_RUN_COLUMNS);
    GString *text = g_string_new(NULL);

    for (guint i = 0; i < table->names.count && shares[i] != NULL; i++) {
        double share = pp_summary_number(shares[i]);

        if (share > 0) {
            g_string_append_printf(text, "%s%.80s: %s", text->len > 0 ? ", " : "",
                                   table->names.cells[i].text, pp_fixed(share, 2).text);
        }
    }
    return g_string_free(text, text->len == 0);
}

/* A function's "cats" are shares in the order of this file's one line. */
static void
name_function_categories(PpSummary summary, Table *table)
{
    PpSheet *sheet = &summary.run->function_values;

    for (guint i = 0; i < sheet->columns->len; i++) {
        PpColumn *column = sheet->columns->pdata[i];

        if (!g_str_equal(column->header, "cats") ||
            sheet->by_metric[PP_METRIC_CATEGORIES] != NULL) {
            continue;
        }
        column->metric = PP_METRIC_CATEGORIES;
        sheet->by_metric[PP_METRIC_CATEGORIES] = column;
        g_array_set_size(column->numbers, 0);
        for (guint row = 0; row < column->texts->len; row++) {
            const char *list = pp_column_text(column, row);
            g_autofree char *text = list != NULL ? name_shares(table, list) : NULL;

            pp_column_set_text(column, row, pp_profile_intern(summary.profile, text));
        }
    }
}

/* Each kind of file, by two of its columns. */
static const struct {
    const char *columns[2];
    void (*read)(PpSummary summary, Table *table);
} kinds[] = {
    { { "metric", "value" }, read_pairs },
    { { "time", "profiled_time" }, read_one_row },
    { { "maqao_version", "timestamp" }, read_one_row },
    { { "Node", "Thread" }, read_categories },
    { { "Time (s)", "Binary (%)" }, read_categories },
    { { "Exe (%)", "MPI (%)" }, name_function_categories },
    { { "name", "cpi_ratio" }, NULL },
};

static gsize
find_kind(const Table *table)
{
    gsize i = 0;

    while (i < G_N_ELEMENTS(kinds) && (find_column(table, kinds[i].columns[0]) == PP_NONE ||
                                       find_column(table, kinds[i].columns[1]) == PP_NONE)) {
        i++;
    }
    return i;
}

/* Lines of Lua: oneview.local_vars.timestamp = "2021-06-07 10:38:10" */
static void
read_assignments(PpSummary summary, const PpSource *source)
{
    static const char table[] = "local_vars.";
    g_auto(PpRecords) records = pp_records_open(source, '=');

    while (pp_records_next(&records)) {
        const char *key = strstr(records.cells[0].text, table);

        if (key != NULL && records.count == 2) {
            pp_summary_add_fact(summary, key + strlen(table), records.cells[1].text);
        }
    }
}

void
pp_run_file_read(PpSummary summary, const PpSource *source)
{
    g_auto(Table) table = table_open(source);
    gsize kind = find_kind(&table);

    if (kind == G_N_ELEMENTS(kinds)) {
        read_assignments(summary, source);
    } else if (kinds[kind].read != NULL) {
        kinds[kind].read(summary, &table);
    }
}

double
pp_run_file_wall_time(const PpSource *source)
{
    g_auto(Table) table = table_open(source);

    pp_records_next(&table.row);
    return number_in(&table, find_column(&table, "time"));
}

static gboolean
probe_run_file(const PpSource *source)
{
    g_auto(Table) table = table_open(source);

    return find_kind(&table) < G_N_ELEMENTS(kinds);
}

static gboolean
refuse_run_file(G_GNUC_UNUSED PpProfile *profile, PpSource *source, GError **error)
{
    return pp_fail_at(error, PP_ERROR_NO_DATA, (PpPlace){ source->path, 1 },
                      "is one of ONE View's summaries, and lists no functions or loops; pass the "
                      "folder that holds it, or lprof_functions.csv");
}

const PpReader pp_run_file_reader = {
    .name = "run-file",
    .probe = probe_run_file,
    .read = refuse_run_file,
};
