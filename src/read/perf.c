/* The table of `perf report --stdio`. */
#include <string.h>

#include "base/number.h"
#include "read/perf_events.h"
#include "read/reader.h"

#define PROBED_LINES 5
#define MAX_CELLS 64
#define ABSENT (-1)
/* The kernel keeps this much of a command's name. */
#define COMMAND_LENGTH 15
/* A call graph's lines are indented further than any row. */
#define GRAPH_INDENT 10
#define RERUN "pass the output of \"perf report --stdio --no-children --sort dso,symbol\""

typedef struct {
    char *cells[MAX_CELLS];
    int count;
} Cells;

typedef struct {
    PpTally tally;
    char separator; /* that of -t, or '\0' */
    gboolean has_heading;
    int self, children, samples, period, command, module, symbol; /* columns */
    int percent_columns;
    double pct_sum;
    guint row_count;
    const char *first_command; /* interned */
    gboolean has_graph, has_merged_children;
} Table;

static void
table_clear(Table *table)
{
    pp_tally_clear(&table->tally);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Table, table_clear)

/* Names hold single spaces, and two part the columns. Percentages of a group may have only one. */
static char *
cell_end(char *cell, char separator)
{
    if (separator != '\0') {
        return strchrnul(cell, separator);
    }
    char *end = cell;

    while (*end != '\0' && *end != '\t' &&
           !(end[0] == ' ' && (end[1] == ' ' || (g_ascii_isdigit(*cell) && end[-1] == '%')))) {
        end++;
    }
    return end;
}

static Cells
split_cells(char *text, char separator)
{
    Cells cells = { .count = 0 };

    for (text += strspn(text, " \t"); *text != '\0' && cells.count < MAX_CELLS;
         text += strspn(text, " \t")) {
        char *end = cell_end(text, separator);
        char *next = *end != '\0' ? end + 1 : end;

        *end = '\0';
        cells.cells[cells.count++] = g_strchomp(text);
        text = next;
    }
    return cells;
}

static const char *
cell_at(const Cells *cells, int index)
{
    return index >= 0 && index < cells->count ? cells->cells[index] : "";
}

/* "[.] name" is user code and "[k] name" the kernel's. */
static gboolean
is_symbol(const char *cell)
{
    return cell[0] == '[' && cell[1] != '\0' && strchr(".kguH", cell[1]) != NULL &&
           cell[2] == ']' && (cell[3] == ' ' || cell[3] == '\0');
}

static int
find_symbol(const Cells *cells)
{
    for (int i = 0; i < cells->count; i++) {
        if (is_symbol(cells->cells[i])) {
            return i;
        }
    }
    return ABSENT;
}

static double
percent_at(const Cells *cells, int index)
{
    const char *cell = cell_at(cells, index);
    double value = NAN;

    return g_str_has_suffix(cell, "%") && pp_tally_parse(cell, strlen(cell) - 1, &value) ? value
                                                                                         : NAN;
}

static int
count_percents(const Cells *cells)
{
    int count = 0;

    while (!isnan(percent_at(cells, count))) {
        count++;
    }
    return count;
}

/* The heading's text after its "#", or NULL. */
static const char *
find_heading(const char *text)
{
    text += strspn(text, " \t");
    if (*text != '#') {
        return NULL;
    }
    text += 1 + strspn(text + 1, " \t");
    return g_ascii_strncasecmp(text, "Overhead", 8) == 0 ||
                   g_ascii_strncasecmp(text, "Children", 8) == 0
               ? text
               : NULL;
}

static gboolean
looks_like_perf(const PpSource *source)
{
    int others = 0;

    for (PpLine line = pp_source_lines(source); others < PROBED_LINES && pp_line_next(&line);) {
        g_autofree char *text = g_strstrip(g_strndup(line.text, MIN(line.length, 1000)));

        if (pp_perf_opens_section(&line) || g_str_has_prefix(text, "# To display the perf.data")) {
            return TRUE;
        }
        others += *text != '\0' && *text != '#';

        Cells cells = split_cells(text, '\0');

        if (count_percents(&cells) > 0 && find_symbol(&cells) != ABSENT) {
            return TRUE;
        }
    }
    return FALSE;
}

static int
find_column(const Cells *heading, const char *name)
{
    for (int i = 0; i < heading->count; i++) {
        if (g_ascii_strcasecmp(heading->cells[i], name) == 0) {
            return i;
        }
    }
    return ABSENT;
}

static gboolean
read_heading(Table *table, const char *line, PpPlace place, GError **error)
{
    static const char *const percents[] = { "Overhead", "Latency",   "Children",  "Self", "sys",
                                            "usr",      "guest sys", "guest usr", NULL };
    g_autofree char *text = g_strdup(line);
    char after_first = text[8 + strspn(text + 8, " ")];

    table->separator = g_ascii_ispunct(after_first) ? after_first : '\0';

    Cells heading = split_cells(text, table->separator);

    table->has_heading = TRUE;
    table->children = find_column(&heading, "Children");
    table->self = find_column(&heading, table->children != ABSENT ? "Self" : "Overhead");
    table->samples = find_column(&heading, "Samples");
    table->period = find_column(&heading, "Period");
    table->command = find_column(&heading, "Command");
    table->module = find_column(&heading, "Shared Object");
    table->symbol = find_column(&heading, "Symbol");
    table->percent_columns = 1;
    while (g_strv_contains(percents, cell_at(&heading, table->percent_columns))) {
        table->percent_columns++;
    }
    if (table->symbol == ABSENT || table->self == ABSENT) {
        return pp_fail_at(
            error, PP_ERROR_PARSE, place,
            "perf's table has no %s column of its own, and so no time per function; " RERUN,
            table->symbol == ABSENT ? "Symbol" : "Self");
    }
    if (table->separator != '\0') {
        pp_tally_note(&table->tally, "With -t, perf writes a dot for each \"%c\" in a name.",
                      table->separator);
    }
    return TRUE;
}

/* Without its comment lines, as with -q, a table has perf's default columns. */
static gboolean
assume_heading(Table *table, const Cells *row, PpPlace place, GError **error)
{
    int percents = count_percents(row);
    int names = find_symbol(row) - percents;
    double children = percent_at(row, 0);
    double self = percent_at(row, percents - 1);

    if (percents > 2 || names != 2 || self > children) {
        return pp_fail_at(
            error, PP_ERROR_PARSE, place,
            "the line that names perf's columns is missing; keep the lines that start with #");
    }
    return read_heading(table,
                        percents == 2 ? "Children  Self  Command  Shared Object  Symbol"
                                      : "Overhead  Command  Shared Object  Symbol",
                        place, error);
}

/* A group has one value per event under each heading, and the first event's comes first. */
static double
value_at(const Table *table, const Cells *row, int column)
{
    const char *cell = column == ABSENT
                           ? ""
                           : cell_at(row, column * (count_percents(row) / table->percent_columns));
    double value = NAN;

    pp_tally_parse(cell, strcspn(cell, "% "), &value);
    return value;
}

/* Names are counted from the symbol, whose mark makes it sure. */
static const char *
name_at(const Table *table, const Cells *row, int column)
{
    return column == ABSENT ? "" : cell_at(row, find_symbol(row) + column - table->symbol);
}

static void
add_count(const Table *table, guint function, const char *header, double count)
{
    if (!isnan(count)) {
        pp_tally_add(pp_tally_column(&table->tally, PP_METRIC_NONE, header), function, count);
    }
}

/* A wrapper script's shell is sampled too, so the program must be that of the top row: its command
 * or, if that thread has a name of its own, its module. */
static void
note_application(Table *table, const char *module, const char *command)
{
    PpRun *run = table->tally.run;

    if (table->first_command == NULL) {
        table->first_command = pp_profile_intern(table->tally.profile, command);
    }
    if (run->facts[PP_FACT_APPLICATION] == NULL && *command != '\0' &&
        strncmp(module, command, COMMAND_LENGTH) == 0 &&
        (g_str_equal(command, table->first_command) ||
         g_str_equal(module, pp_run_function(run, 0)->module))) {
        run->facts[PP_FACT_APPLICATION] = pp_profile_intern(table->tally.profile, module);
    }
}

static void
add_row(Table *table, const Cells *row)
{
    PpTally *tally = &table->tally;
    const char *module = name_at(table, row, table->module);
    const char *command = name_at(table, row, table->command);
    const char *symbol = name_at(table, row, table->symbol) + strlen("[.]");
    guint known = tally->run->functions->len;
    guint function = pp_tally_function(tally, module, *symbol != '\0' ? symbol + 1 : "[unknown]");
    double self = value_at(table, row, table->self);

    pp_tally_add(pp_tally_column(tally, PP_METRIC_INCLUSIVE_PCT,
                                 table->children != ABSENT ? "Self (%)" : "Overhead (%)"),
                 function, self);
    if (table->children != ABSENT) {
        /* Rows of one name may be overloads, which add up, or levels of a recursion, which do not.
         */
        pp_column_set_number(pp_tally_column(tally, PP_METRIC_WITH_CALLEES_PCT, "Children (%)"),
                             function,
                             function < known ? NAN : value_at(table, row, table->children));
        table->has_merged_children |= function < known;
    }
    add_count(table, function, "Samples", value_at(table, row, table->samples));
    add_count(table, function, "Period", value_at(table, row, table->period));
    note_application(table, module, command);
    table->pct_sum += self;
    table->row_count++;
}

static gboolean
is_graph_line(const PpLine *line, const Cells *cells)
{
    const char *first = cell_at(cells, 0);

    /* -g folded writes "461 main;solve" from the first column. */
    return strspn(line->text, " ") >= GRAPH_INDENT || line->text[0] == '\t' || *first == '|' ||
           g_str_has_prefix(first, "--") ||
           (g_ascii_isdigit(line->text[0]) && memchr(line->text, ' ', line->length) != NULL);
}

static gboolean
read_line(Table *table, const PpLine *line, GError **error)
{
    g_autofree char *text = g_strndup(line->text, line->length);
    const char *heading = find_heading(text);

    if (heading != NULL && !table->has_heading) {
        return read_heading(table, heading, line->place, error);
    }
    gboolean has_mark = strstr(text, "[.] ") != NULL || strstr(text, "[k] ") != NULL;
    Cells row = split_cells(text, table->separator);
    int percents = count_percents(&row);
    gboolean is_row = percents > 0 && find_symbol(&row) != ABSENT;

    if (row.count == 0 || row.cells[0][0] == '#') {
        return TRUE;
    }
    if (is_row && !table->has_heading && !assume_heading(table, &row, line->place, error)) {
        return FALSE;
    }
    if (is_row && percents % table->percent_columns == 0 && find_symbol(&row) >= table->symbol &&
        !isnan(value_at(table, &row, table->self))) {
        add_row(table, &row);
    } else if (has_mark) {
        return pp_fail_at(error, PP_ERROR_PARSE, line->place,
                          "the row does not fit perf's columns, as with -v or after its spaces "
                          "were changed; " RERUN);
    } else if (table->row_count > 0 && is_graph_line(line, &row)) {
        table->has_graph = TRUE;
    } else {
        table->tally.input->skipped_lines++;
    }
    return TRUE;
}

static gboolean
finish_table(const Table *table, PpPlace place, GError **error)
{
    if (table->pct_sum == 0) {
        return pp_fail_at(error, PP_ERROR_NO_DATA, place,
                          "perf's report lists no samples; record a longer run, and " RERUN);
    }
    if (table->pct_sum > 101 + 0.005 * table->row_count) {
        return pp_fail_at(error, PP_ERROR_PARSE, place,
                          "the rows' own shares add up to %s, so some count the same time; " RERUN,
                          pp_percent(table->pct_sum).text);
    }
    table->tally.run->resolution = 0.01;
    if (table->has_graph) {
        pp_tally_note(&table->tally, "The call graphs in the file are not shown; a function's "
                                     "share leaves out the functions that it calls.");
    }
    if (table->has_merged_children) {
        pp_tally_note(&table->tally, "Where perf lists one name in several rows, their own shares "
                                     "are added and the Children share is left blank.");
    }
    return TRUE;
}

static gboolean
read_perf(PpProfile *profile, PpSource *source, GError **error)
{
    pp_tally_tidy(source);

    g_auto(Table) table = { 0 };

    if (!pp_tally_start(&table.tally, profile, "perf report", (PpPlace){ source->path, 1 },
                        error)) {
        return FALSE;
    }
    PpLine line = pp_perf_choose_section(source, &table.tally);
    PpPlace start = { source->path, MAX(line.place.line, 1) };

    while (pp_line_next(&line) && !pp_perf_opens_section(&line)) {
        if (!read_line(&table, &line, error)) {
            return FALSE;
        }
    }
    pp_tally_note_cut(&table.tally, source, table.pct_sum);
    return finish_table(&table, start, error);
}

const PpReader pp_perf_reader = {
    .name = "perf",
    .probe = looks_like_perf,
    .read = read_perf,
};
