/* The first table as RFC 4180 text, with unrounded numbers and whole names. */
#include "write/plain_table.h"

static void
append_text(GString *out, const char *text)
{
    const char *first = text + strspn(text, " ");
    gboolean is_formula = *first != '\0' && strchr("=+-@", *first) != NULL;
    gboolean is_quoted = is_formula || strpbrk(text, ",;\"\n") != NULL;

    g_string_append(out, is_quoted ? "\"" : "");
    /* The apostrophe makes a spreadsheet take it as text. */
    g_string_append(out, is_formula ? "'" : "");
    for (; *text != '\0'; text++) {
        if (*text == '"') {
            g_string_append_c(out, '"');
        }
        g_string_append_c(out, *text == '\n' ? ' ' : *text);
    }
    g_string_append(out, is_quoted ? "\"" : "");
}

/* Empty for a missing value. The caller frees it. */
static char *
cell_text(const PpTableColumn *column, const PpCell *cell)
{
    char *text = cell->full != NULL ? g_strdup(cell->full)
                                    : pp_rich_plain(cell->text != NULL ? cell->text : "");

    if (g_str_equal(text, PP_DASH) || (pp_column_is_numeric(column) && g_str_equal(text, "NA"))) {
        *text = '\0';
    }
    return text;
}

static void
append_cell(GString *out, const PpTableColumn *column, const PpCell *cell)
{
    if (pp_column_is_numeric(column) && isfinite(cell->value)) {
        g_string_append(out, pp_raw_number(cell->value).text);
    } else {
        g_autofree char *text = cell_text(column, cell);

        append_text(out, text);
    }
}

/* The indices of the columns that hold something. */
static GArray *
choose_columns(const PpTable *table)
{
    GArray *columns = g_array_new(FALSE, FALSE, sizeof(guint));

    for (guint i = 0; i < table->columns->len; i++) {
        gboolean is_wanted = table->rows->len == 0;

        for (guint row = 0; row < table->rows->len && !is_wanted; row++) {
            const PpCell *cell = pp_table_cell(table, row, i);
            g_autofree char *text = cell_text(pp_table_column(table, i), cell);

            is_wanted = isfinite(cell->value) || *text != '\0';
        }
        if (is_wanted) {
            g_array_append_val(columns, i);
        }
    }
    return columns;
}

/* The unit that a column's numbers are printed with, which the raw ones lack; or NULL. */
static const char *
printed_unit(const PpTable *table, guint column)
{
    for (guint row = 0; row < table->rows->len; row++) {
        const PpCell *cell = pp_table_cell(table, row, column);

        if (cell->text != NULL && isfinite(cell->value)) {
            g_autofree char *plain = pp_rich_plain(cell->text);

            if (g_str_has_suffix(plain, "%")) {
                return ", %";
            }
            return g_str_has_suffix(plain, PP_NBSP "s") || g_str_has_suffix(plain, " s") ? ", s"
                                                                                         : NULL;
        }
    }
    return NULL;
}

static void
append_header(GString *out, const PpTable *table, const GArray *columns)
{
    for (guint i = 0; i < columns->len; i++) {
        guint index = g_array_index(columns, guint, i);
        const PpTableColumn *column = pp_table_column(table, index);
        g_autofree char *label = pp_rich_plain(column->label);
        const char *unit = pp_column_is_numeric(column) ? printed_unit(table, index) : NULL;
        gboolean lacks_unit =
            unit != NULL && strchr(label, '%') == NULL && !g_str_has_suffix(label, unit);
        g_autofree char *name = g_strconcat(label, lacks_unit ? unit : "", NULL);

        g_string_append(out, i > 0 ? "," : "");
        append_text(out, name);
    }
}

static void
append_row(GString *out, const PpTable *table, const GArray *columns, guint row)
{
    for (guint i = 0; i < columns->len; i++) {
        guint index = g_array_index(columns, guint, i);

        g_string_append(out, i > 0 ? "," : "");
        append_cell(out, pp_table_column(table, index), pp_table_cell(table, row, index));
    }
}

static gboolean
write_csv(const PpWriteJob *job, GString *out, GError **error)
{
    g_autoptr(GArray) exports = pp_job_exports(job, error);

    if (exports == NULL) {
        return FALSE;
    }
    const PpTable *table = g_array_index(exports, PpExport, 0).table;
    g_autoptr(GArray) columns = choose_columns(table);
    gboolean is_tree = pp_table_is_tree(table);
    g_autofree char *footnote = pp_table_footnote(table);

    append_header(out, table, columns);
    g_string_append(out, is_tree ? ",Tree depth,Doubt\n" : "\n");
    for (guint row = 0; row < table->rows->len; row++) {
        const char *doubt = pp_row_doubt(pp_table_row(table, row));

        append_row(out, table, columns, row);
        if (is_tree) {
            g_string_append_printf(out, ",%u,%s", pp_table_row(table, row)->depth,
                                   doubt != NULL ? doubt : "");
        }
        g_string_append_c(out, '\n');
    }
    if (footnote != NULL) {
        g_autofree char *plain = pp_rich_plain(footnote);

        append_text(out, plain);
        for (guint i = 1; i < columns->len; i++) {
            g_string_append_c(out, ',');
        }
        g_string_append(out, is_tree ? ",,\n" : "\n");
    }
    return TRUE;
}

const PpWriter pp_csv_writer = {
    .extension = "csv", .needs_document = TRUE, .medium = PP_MEDIUM_DATA, .write = write_csv
};
