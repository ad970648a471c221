#include "read/table/resolve.h"

#include "base/limits.h"

static PpValue
value_at(PpCells row, guint column)
{
    return column < row.count ? pp_cell_value(row.cells[column], PP_MARK_POINT)
                              : (PpValue){ .kind = PP_CELL_MISSING };
}

/* Under any other header, the first column of text names the rows. */
static void
guess_name_column(PpLayout *layout, PpCells row)
{
    for (guint i = 0; i < layout->width && !pp_layout_has_key(layout) && !layout->is_oneview; i++) {
        PpHeader *header = &layout->headers[i];

        if ((pp_header_is_unknown(header) || header->role == PP_ROLE_BLANK) &&
            header->unit == NULL && value_at(row, i).kind == PP_CELL_TEXT) {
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
    gboolean needs_unit = pp_layout_has_unknown_with_unit(layout);

    for (guint i = 0; i < layout->width; i++) {
        PpHeader *header = &layout->headers[i];
        PpValue value = value_at(row, i);

        if (pp_header_is_unknown(header) &&
            (header->unit != NULL || (!needs_unit && value.kind != PP_CELL_TEXT))) {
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

/* "Time (min)" is a minimum beside other times, but minutes alone. */
static void
take_lone_minutes(PpLayout *layout)
{
    PpHeader *lone = NULL;
    guint count = 0;

    for (guint i = 0; i < layout->width; i++) {
        if (g_ascii_strncasecmp(layout->headers[i].text, "time", strlen("time")) == 0) {
            lone = &layout->headers[i];
            count++;
        }
    }
    if (count == 1 && pp_header_equal(lone->text, "time min") &&
        strpbrk(lone->text, "([") != NULL) {
        lone->metric = PP_METRIC_INCLUSIVE_TIME;
        lone->flags = PP_HEADER_UNSCOPED;
        lone->unit = pp_unit_find("min", strlen("min"));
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

        if (count > 1 && header->label != NULL && !pp_header_is_unknown(header)) {
            header->label = pp_arena_printf(layout->arena, "%s (%u)", header->label, count);
        } else if (count > 1 && pp_metric_is_weight(header->metric)) {
            return pp_fail_at(error, PP_ERROR_PARSE, place,
                              "two columns are headed \"%.80s\"; remove one, or add each one's "
                              "build, as in \"Time gcc (s)\"",
                              header->text);
        } else if (count > 1) {
            header->text = pp_arena_printf(layout->arena, "%s (%u)", header->text, count);
            pp_header_demote(header);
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
        gboolean is_labelled = header->label != NULL && !pp_header_is_unknown(header);
        guint run = is_labelled ? count_of(run_of_label, header->label) - 1 : PP_NONE;

        if (header->role == PP_ROLE_VALUE && run == PP_NONE &&
            (is_labelled || header->metric == PP_METRIC_NONE ||
             (has_labels && pp_metric_is_weight(header->metric)))) {
            pp_header_demote(header);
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
            pp_header_demote(header->rank < holder->rank ? holder : header);
        }
    }
}

/* A unit that the header lacks may stand in the cells. */
static void
settle_units(PpLayout *layout, PpCells row)
{
    for (guint i = 0; i < layout->width; i++) {
        PpHeader *header = &layout->headers[i];
        const PpUnit *unit = value_at(row, i).unit;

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
pp_layout_resolve(PpLayout *layout, PpCells typical, PpPlace place, GError **error)
{
    g_autoptr(GHashTable) run_of_label = g_hash_table_new(g_str_hash, g_str_equal);

    guess_name_column(layout, typical);
    if (!pp_layout_has_key(layout)) {
        return pp_fail_at(error, PP_ERROR_PARSE, place,
                          "no column names the rows; include the column Name or Loop id");
    }
    if (!pp_layout_has_weight(layout)) {
        take_lone_minutes(layout);
    }
    if (!pp_layout_has_weight(layout) && !layout->is_oneview) {
        find_builds(layout, typical);
    }
    if (!pp_layout_has_weight(layout)) {
        return pp_fail_at(error, PP_ERROR_PARSE, place,
                          "no column holds time; include one headed Time (s) or Coverage (%%)");
    }
    if (!number_repeats(layout, place, error)) {
        return FALSE;
    }
    settle_units(layout, typical);
    find_labels(layout, run_of_label);
    assign_runs(layout, run_of_label);
    demote_rivals(layout);
    return check_width(layout, place, error);
}
