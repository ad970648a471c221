#include "read/table/layout.h"

#include "base/limits.h"

static gboolean
is_unknown(const PpHeader *header)
{
    return header->role == PP_ROLE_VALUE && header->rank == G_MAXUINT;
}

/* Keeps the column, under its whole header, but gives it no meaning. */
static void
demote(PpHeader *header)
{
    *header = (PpHeader){ .text = header->text, .title = header->text, .rank = G_MAXUINT };
}

static void
drop_role(PpLayout *layout, PpRole role)
{
    if (pp_layout_has(layout, role)) {
        demote(&layout->headers[layout->at[role]]);
        layout->at[role] = PP_NONE;
    }
}

static void
find_roles(PpLayout *layout)
{
    for (guint role = 0; role < PP_ROLE_COUNT; role++) {
        layout->at[role] = PP_NONE;
    }
    for (guint i = 0; i < layout->width; i++) {
        PpHeader *header = &layout->headers[i];
        guint rival = layout->at[header->role];

        layout->is_oneview |= (header->flags & PP_HEADER_ONEVIEW) != 0;
        if (header->role <= PP_ROLE_BLANK) {
            continue;
        }
        if (rival == PP_NONE || (layout->headers[rival].flags & PP_HEADER_VAGUE) ||
            (header->rank < layout->headers[rival].rank && !(header->flags & PP_HEADER_VAGUE))) {
            drop_role(layout, header->role);
            layout->at[header->role] = i;
        } else {
            demote(header);
        }
    }
    if (pp_layout_has(layout, PP_ROLE_LOOP_ID) &&
        (layout->headers[layout->at[PP_ROLE_LOOP_ID]].flags & PP_HEADER_VAGUE) &&
        !(pp_layout_has(layout, PP_ROLE_LEVEL) && pp_layout_has(layout, PP_ROLE_LOCATION))) {
        drop_role(layout, PP_ROLE_LOOP_ID);
    }
    if (!pp_layout_has(layout, PP_ROLE_LOOP_ID)) {
        drop_role(layout, PP_ROLE_LEVEL);
    }
    layout->is_oneview |= pp_layout_has(layout, PP_ROLE_LOOP_ID);
}

PpLayout *
pp_layout_new(PpCells header)
{
    PpLayout *layout = g_new0(PpLayout, 1);

    layout->arena = pp_arena_new();
    layout->labels = g_ptr_array_new();
    /* One more than the limit, which pp_layout_resolve() reports. */
    layout->width = MIN(pp_cells_width(header), PP_MAX_COLUMNS + 1);
    layout->headers = pp_arena_new0(layout->arena, PpHeader, layout->width + 1);
    for (guint i = 0; i < layout->width; i++) {
        layout->headers[i] = pp_header_parse(header.cells[i].text, layout->arena);
    }
    find_roles(layout);
    return layout;
}

void
pp_layout_free(PpLayout *layout)
{
    if (layout == NULL) {
        return;
    }
    g_ptr_array_unref(layout->labels);
    pp_arena_free(layout->arena);
    g_free(layout);
}

static gboolean
has_weight(const PpLayout *layout)
{
    for (guint i = 0; i < layout->width; i++) {
        if (pp_metric_is_weight(layout->headers[i].metric)) {
            return TRUE;
        }
    }
    return FALSE;
}

static gboolean
has_key(const PpLayout *layout)
{
    return pp_layout_has(layout, PP_ROLE_NAME) || pp_layout_has(layout, PP_ROLE_LOOP_ID);
}

static gboolean
has_unknown_with_unit(const PpLayout *layout)
{
    for (guint i = 0; i < layout->width; i++) {
        if (is_unknown(&layout->headers[i]) && layout->headers[i].unit != NULL) {
            return TRUE;
        }
    }
    return FALSE;
}

PpLikeness
pp_layout_likeness(const PpLayout *layout)
{
    if (layout->width < 2) {
        return PP_LIKENESS_NONE;
    }
    if (has_key(layout) && (has_weight(layout) || layout->is_oneview)) {
        return PP_LIKENESS_SURE;
    }
    return has_key(layout) || has_weight(layout) || has_unknown_with_unit(layout)
               ? PP_LIKENESS_POSSIBLE
               : PP_LIKENESS_NONE;
}

static gboolean
could_be_labels(const PpLayout *layout, PpCells row)
{
    guint name = layout->at[PP_ROLE_NAME];

    if (name >= row.count || pp_layout_has(layout, PP_ROLE_LOOP_ID) || !has_weight(layout)) {
        return FALSE;
    }
    if (row.cells[name].length == 0) {
        return TRUE;
    }
    guint numbers = 0;

    for (guint i = 0; i < row.count; i++) {
        PpCellKind kind = pp_cell_value(row.cells[i], PP_MARK_POINT).kind;

        numbers += row.cells[i].length > 0 && kind != PP_CELL_TEXT;
    }
    /* Labels may be numbers too, which no function's name is. */
    return numbers == 0 || (layout->is_oneview &&
                            pp_cell_value(row.cells[name], PP_MARK_POINT).kind == PP_CELL_NUMBER);
}

static PpHeader
label_header(PpLayout *layout, PpHeader header, const char *label)
{
    header.title = header.text;
    header.text = pp_arena_printf(layout->arena, "%s %s", header.text, label);
    header.label = pp_arena_copy(layout->arena, label, -1);
    header.rank = MIN(header.rank, G_MAXUINT - 1);
    return header;
}

/* As a spreadsheet has it: each label stands under its metric, or under the gap that follows it. */
static gboolean
spread_aligned(PpLayout *layout, PpCells row, GArray *headers)
{
    const PpHeader *metric = NULL;

    for (guint i = 0; i < MAX(pp_cells_width(row), layout->width); i++) {
        PpHeader header =
            i < layout->width ? layout->headers[i] : pp_header_parse("", layout->arena);
        gboolean has_label = i < row.count && row.cells[i].length > 0;

        metric = header.role == PP_ROLE_VALUE ? &layout->headers[i] : metric;
        if (header.role <= PP_ROLE_BLANK && has_label) {
            if (metric == NULL) {
                return FALSE;
            }
            header = label_header(layout, *metric, row.cells[i].text);
        } else if (has_label && !g_str_equal(row.cells[i].text, header.text)) {
            return FALSE;
        }
        g_array_append_val(headers, header);
    }
    return TRUE;
}

/* As a browser copies it: the metrics side by side, then all the labels once for each metric. */
static gboolean
spread_periodic(PpLayout *layout, PpCells row, GArray *headers)
{
    guint metrics = 0;

    for (row.count = pp_cells_width(row); row.count > 0 && row.cells->length == 0; row.count--) {
        row.cells++;
    }
    for (guint i = 0; i < layout->width; i++) {
        metrics += layout->headers[i].role == PP_ROLE_VALUE;
        if (metrics > 0 && layout->headers[i].role == PP_ROLE_BLANK) {
            return FALSE;
        }
    }
    if (metrics == 0 || row.count == 0 || row.count % metrics != 0) {
        return FALSE;
    }
    guint period = row.count / metrics;

    for (guint i = 0; i < row.count; i++) {
        if (row.cells[i].length == 0 ||
            !g_str_equal(row.cells[i].text, row.cells[i % period].text)) {
            return FALSE;
        }
    }
    for (guint i = 0; i < layout->width; i++) {
        gboolean is_metric = layout->headers[i].role == PP_ROLE_VALUE;

        for (guint run = 0; run < (is_metric ? period : 1); run++) {
            PpHeader header = is_metric
                                  ? label_header(layout, layout->headers[i], row.cells[run].text)
                                  : layout->headers[i];

            g_array_append_val(headers, header);
        }
    }
    return TRUE;
}

gboolean
pp_layout_take_labels(PpLayout *layout, PpCells row)
{
    g_autoptr(GArray) headers = g_array_new(FALSE, FALSE, sizeof(PpHeader));

    if (!could_be_labels(layout, row) || row.count > PP_MAX_COLUMNS ||
        !(spread_periodic(layout, row, headers) || spread_aligned(layout, row, headers))) {
        return FALSE;
    }
    layout->is_comparison = TRUE;
    layout->width = headers->len;
    layout->headers = pp_arena_keep(layout->arena, g_array_steal(headers, NULL));
    find_roles(layout);
    return TRUE;
}

static PpValue
first_value(PpCells row, guint column)
{
    return column < row.count ? pp_cell_value(row.cells[column], PP_MARK_POINT)
                              : (PpValue){ .kind = PP_CELL_MISSING };
}

/* Under any other header, the first column of text names the rows. */
static void
guess_name_column(PpLayout *layout, PpCells row)
{
    for (guint i = 0; i < layout->width && !has_key(layout) && !layout->is_oneview; i++) {
        PpHeader *header = &layout->headers[i];

        if ((is_unknown(header) || header->role == PP_ROLE_BLANK) &&
            first_value(row, i).kind == PP_CELL_TEXT) {
            header->role = PP_ROLE_NAME;
            layout->at[PP_ROLE_NAME] = i;
        }
    }
}

static gboolean
is_derived(const char *label)
{
    static const char *const words[] = {
        "total", "sum",    "mean",    "average", "avg",   "min",  "max",        "median",
        "std",   "stddev", "speedup", "ratio",   "delta", "diff", "difference", "change",
        "count", "id",     "rank",    "index",   "no",    "",
    };

    for (gsize i = 0; i < G_N_ELEMENTS(words); i++) {
        if (pp_header_equal(label, words[i])) {
            return TRUE;
        }
    }
    return FALSE;
}

static void
make_build(PpLayout *layout, PpHeader *header, gboolean is_alone)
{
    gboolean is_percent = header->unit != NULL && header->unit->quantity == PP_QUANTITY_PERCENT;
    gsize length = header->label != NULL ? strlen(header->label) : 0;
    const gsize suffix = strlen(" time");

    if (length > suffix && !g_ascii_isalnum(header->label[length - suffix]) &&
        pp_header_equal(header->label + length - suffix, "time")) {
        header->label = pp_arena_copy(layout->arena, header->label, (gssize)(length - suffix));
    }
    header->label = is_alone ? NULL : header->label;
    header->title = is_alone ? header->text : is_percent ? "Coverage (%)" : "Time";
    header->metric = is_percent ? PP_METRIC_INCLUSIVE_PCT : PP_METRIC_INCLUSIVE_TIME;
    header->flags = PP_HEADER_UNSCOPED;
    header->rank = 0;
}

/* "Name, gcc, clang": each column of numbers is a build. If some have a unit, only those are. */
static void
find_builds(PpLayout *layout, PpCells row)
{
    g_autoptr(GPtrArray) builds = g_ptr_array_new();
    gboolean needs_unit = has_unknown_with_unit(layout);

    for (guint i = 0; i < layout->width; i++) {
        PpHeader *header = &layout->headers[i];
        PpValue value = first_value(row, i);

        if (is_unknown(header) && value.kind != PP_CELL_TEXT &&
            (header->unit != NULL || !needs_unit)) {
            header->unit = header->unit != NULL ? header->unit : value.unit;
            g_ptr_array_add(builds, header);
        }
    }
    for (guint i = builds->len; i-- > 0 && builds->len > 1;) {
        const PpHeader *header = builds->pdata[i];

        if (header->label != NULL ? is_derived(header->label) : header->unit == NULL) {
            g_ptr_array_remove_index(builds, i);
        }
    }
    for (guint i = 0; i < builds->len; i++) {
        PpHeader *header = builds->pdata[i];

        if (builds->len > 1 || header->unit != NULL) {
            make_build(layout, header, builds->len == 1);
        }
    }
}

static guint
count_of(GHashTable *counts, const char *key)
{
    return GPOINTER_TO_UINT(g_hash_table_lookup(counts, key));
}

static guint
count_up(GHashTable *counts, const char *key)
{
    guint count = count_of(counts, key) + 1;

    g_hash_table_insert(counts, (gpointer)key, GUINT_TO_POINTER(count));
    return count;
}

/* Two runs may have one label, and then each header comes twice. */
static gboolean
number_repeats(PpLayout *layout, PpPlace place, GError **error)
{
    g_autoptr(GHashTable) counts = g_hash_table_new(g_str_hash, g_str_equal);

    for (guint i = 0; i < layout->width; i++) {
        PpHeader *header = &layout->headers[i];
        guint count = header->role == PP_ROLE_VALUE ? count_up(counts, header->text) : 1;

        if (count > 1 && header->label != NULL && !is_unknown(header)) {
            header->label = pp_arena_printf(layout->arena, "%s (%u)", header->label, count);
        } else if (count > 1 && pp_metric_is_weight(header->metric)) {
            return pp_fail_at(error, PP_ERROR_PARSE, place,
                              "two columns are headed \"%.80s\"; remove one, or add each one's "
                              "build, as in \"Time gcc (s)\"",
                              header->text);
        } else if (count > 1) {
            header->text = pp_arena_printf(layout->arena, "%s (%u)", header->text, count);
            demote(header);
        }
    }
    return TRUE;
}

/* The runs are the labels with a time or a coverage. "Coverage Of Callees run_0" names no run
 * beside a run_0 with more columns, nor does "Time per call" beside "Time". */
static void
find_labels(PpLayout *layout, GHashTable *run_of_label)
{
    g_autoptr(GHashTable) counts = g_hash_table_new(g_str_hash, g_str_equal);
    guint unlabelled = 0;

    for (guint i = 0; i < layout->width; i++) {
        const PpHeader *header = &layout->headers[i];

        if (pp_metric_is_weight(header->metric) && header->label != NULL) {
            count_up(counts, header->label);
        }
        unlabelled += pp_metric_is_weight(header->metric) && header->label == NULL;
    }
    for (guint i = 0; i < layout->width; i++) {
        const char *label = layout->headers[i].label;

        if (!pp_metric_is_weight(layout->headers[i].metric) || label == NULL ||
            g_hash_table_contains(run_of_label, label)) {
            continue;
        }
        const char *last_word = strrchr(label, ' ');
        guint rival = last_word != NULL ? count_of(counts, last_word + 1) : 0;

        if (count_of(counts, label) > unlabelled && count_of(counts, label) >= rival) {
            g_ptr_array_add(layout->labels, (gpointer)label);
            g_hash_table_insert(run_of_label, (gpointer)label,
                                GUINT_TO_POINTER(layout->labels->len));
        }
    }
    if (layout->labels->len == 0) {
        g_ptr_array_add(layout->labels, NULL);
    }
}

/* The run whose label an unknown header starts with in brackets, or ends with before its unit. */
static guint
take_run_from_text(PpLayout *layout, PpHeader *header, GHashTable *run_of_label)
{
    const char *text = header->text;
    const char *close = text[0] == '(' ? g_strrstr(text, ") ") : NULL;

    if (close != NULL) {
        guint run =
            count_of(run_of_label, pp_arena_copy(layout->arena, text + 1, close - text - 1));

        header->title = run > 0 ? close + 2 : text;
        return run - 1;
    }
    const char *unit = g_str_has_suffix(text, ")") ? g_strrstr(text, " (") : NULL;
    g_autofree char *words = g_strndup(text, MIN(unit != NULL ? (gsize)(unit - text) : 256, 256));

    for (char *space = words; (space = strchr(space, ' ')) != NULL; space++) {
        guint run = count_of(run_of_label, space + 1);

        if (run > 0) {
            *space = '\0';
            header->title = pp_arena_printf(layout->arena, "%s%s", words, unit != NULL ? unit : "");
            return run - 1;
        }
    }
    return PP_NONE;
}

static void
assign_runs(PpLayout *layout, GHashTable *run_of_label)
{
    gboolean has_labels = layout->labels->pdata[0] != NULL;

    layout->runs = pp_arena_new0(layout->arena, guint, layout->width);
    for (guint i = 0; i < layout->width; i++) {
        PpHeader *header = &layout->headers[i];
        gboolean is_labelled = header->label != NULL && !is_unknown(header);
        guint run = is_labelled ? count_of(run_of_label, header->label) - 1 : PP_NONE;

        if (header->role == PP_ROLE_VALUE && run == PP_NONE &&
            (is_labelled || header->metric == PP_METRIC_NONE ||
             (has_labels && pp_metric_is_weight(header->metric)))) {
            demote(header);
            run = take_run_from_text(layout, header, run_of_label);
        }
        layout->runs[i] = layout->labels->len == 1 ? 0 : run;
    }
}

/* Of "Self time" and "Total time", one is the row's time and the other just a column. */
static void
demote_rivals(PpLayout *layout)
{
    g_autoptr(GHashTable) holders = g_hash_table_new(NULL, NULL);

    for (guint i = 0; i < layout->width; i++) {
        PpHeader *header = &layout->headers[i];
        gpointer key = GUINT_TO_POINTER((layout->runs[i] + 1) * PP_METRIC_COUNT + header->metric);
        PpHeader *holder = g_hash_table_lookup(holders, key);

        if (header->metric == PP_METRIC_NONE) {
            continue;
        }
        if (holder == NULL || header->rank < holder->rank) {
            g_hash_table_insert(holders, key, header);
        }
        if (holder != NULL) {
            demote(header->rank < holder->rank ? holder : header);
        }
    }
}

/* A unit that the header lacks may stand in the cells. */
static void
settle_units(PpLayout *layout, PpCells row)
{
    for (guint i = 0; i < layout->width; i++) {
        PpHeader *header = &layout->headers[i];
        const PpUnit *unit = first_value(row, i).unit;

        if (!pp_metric_is_weight(header->metric) || header->unit != NULL || layout->is_oneview) {
            continue;
        }
        if (unit != NULL) {
            header->metric = unit->quantity == PP_QUANTITY_PERCENT ? PP_METRIC_INCLUSIVE_PCT
                                                                   : PP_METRIC_INCLUSIVE_TIME;
            header->unit = unit->quantity == PP_QUANTITY_TIME ? NULL : unit;
        }
        layout->assumes_seconds |= unit == NULL && header->metric == PP_METRIC_INCLUSIVE_TIME;
    }
}

static gboolean
check_width(const PpLayout *layout, PpPlace place, GError **error)
{
    guint shared = 0;

    for (guint i = 0; i < layout->width; i++) {
        shared += layout->runs[i] == PP_NONE;
    }
    if (layout->width > PP_MAX_COLUMNS ||
        shared + (layout->width - shared) / layout->labels->len > PP_MAX_RUN_COLUMNS) {
        return pp_fail_at(error, PP_ERROR_LIMIT, place,
                          "more than the limit of 256 columns a run, or 32,768 in all; export "
                          "fewer columns");
    }
    return TRUE;
}

gboolean
pp_layout_resolve(PpLayout *layout, PpCells first_row, PpPlace place, GError **error)
{
    g_autoptr(GHashTable) run_of_label = g_hash_table_new(g_str_hash, g_str_equal);

    guess_name_column(layout, first_row);
    if (!has_key(layout)) {
        return pp_fail_at(error, PP_ERROR_PARSE, place,
                          "no column names the rows; include the column Name or Loop id");
    }
    if (!has_weight(layout) && !layout->is_oneview) {
        find_builds(layout, first_row);
    }
    if (!has_weight(layout)) {
        return pp_fail_at(error, PP_ERROR_PARSE, place,
                          "no column holds time; include one headed Time (s) or Coverage (%%)");
    }
    if (!number_repeats(layout, place, error)) {
        return FALSE;
    }
    settle_units(layout, first_row);
    find_labels(layout, run_of_label);
    assign_runs(layout, run_of_label);
    demote_rivals(layout);
    return check_width(layout, place, error);
}
