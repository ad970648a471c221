#include "read/table/builder.h"

#include "base/limits.h"
#include "base/number.h"
#include "read/table/compiler.h"
#include "read/table/review.h"
#include "read/table/roster.h"

typedef struct {
    PpRun *run;
    PpRoster *roster;
    guint function;     /* of the tree's rows at hand; PP_NONE if this run lacks it */
    GArray *open_loops; /* guint, from the outermost */
} Target;

struct PpBuilder {
    PpProfile *profile;
    GArray *targets;
    guint table_count;
    guint next_row;

    PpTableStart table;
    PpValues *values;
    PpEntry entry;
    const char *module; /* the entry's, interned */
    gboolean has_function_row;
    const char *build;
};

static void
target_clear(gpointer data)
{
    Target *target = data;

    pp_roster_free(target->roster);
    g_array_unref(target->open_loops);
}

PpBuilder *
pp_builder_new(PpProfile *profile)
{
    PpBuilder *builder = g_new0(PpBuilder, 1);

    builder->profile = profile;
    builder->targets = g_array_new(FALSE, FALSE, sizeof(Target));
    builder->entry.regions = g_array_new(FALSE, FALSE, sizeof(PpLines));
    g_array_set_clear_func(builder->targets, target_clear);
    /* Runs from separate tables of one input share no row. */
    for (guint i = 0; i < profile->runs->len; i++) {
        const PpRun *run = pp_profile_run(profile, i);

        builder->next_row += run->input == profile->inputs->len - 1 ? run->functions->len : 0;
    }
    return builder;
}

void
pp_builder_free(PpBuilder *builder)
{
    if (builder == NULL) {
        return;
    }
    pp_values_free(builder->values);
    g_array_unref(builder->targets);
    g_array_unref(builder->entry.regions);
    g_free(builder);
}

static Target *
target_at(const PpBuilder *builder, guint index)
{
    return &g_array_index(builder->targets, Target, index);
}

guint
pp_builder_run_count(const PpBuilder *builder)
{
    return builder->targets->len;
}

PpRun *
pp_builder_run(const PpBuilder *builder, guint index)
{
    return target_at(builder, index)->run;
}

PpProfile *
pp_builder_profile(const PpBuilder *builder)
{
    return builder->profile;
}

PpInput *
pp_builder_input(const PpBuilder *builder)
{
    return pp_profile_input(builder->profile, builder->profile->inputs->len - 1);
}

void
pp_builder_note(PpBuilder *builder, const char *sentence)
{
    GPtrArray *notes = pp_builder_input(builder)->notes;
    const char *note = pp_profile_intern(builder->profile, sentence);

    if (!g_ptr_array_find(notes, note, NULL)) {
        g_ptr_array_add(notes, (gpointer)note);
    }
}

/* ONE View calls its runs run_0 or r0 unless the user names them. */
static gboolean
is_default_label(const char *label)
{
    if (g_ascii_tolower(label[0]) != 'r') {
        return FALSE;
    }
    const char *number = label + (g_ascii_strncasecmp(label, "run", 3) == 0 ? 3 : 1);

    number += *number == '_' || *number == ' ';

    const char *end = number + strspn(number, "0123456789");

    return end > number && (*end == '\0' || g_str_has_prefix(end, " ("));
}

static gboolean
add_runs(PpBuilder *builder, GError **error)
{
    const PpLayout *layout = builder->table.layout;

    for (guint i = 0; i < layout->labels->len; i++) {
        const char *label = layout->labels->pdata[i] != NULL ? layout->labels->pdata[i] : "run_0";
        PpRun *run = pp_profile_append_run(builder->profile, label, builder->table.place, error);

        if (run == NULL) {
            return FALSE;
        }
        Target target = {
            .run = run,
            .roster = pp_roster_new(builder->profile, run),
            .open_loops = g_array_new(FALSE, FALSE, sizeof(guint)),
        };

        run->label_is_stated = !is_default_label(label);
        run->listing =
            pp_layout_has(layout, PP_ROLE_LOOP_ID) ? PP_LISTING_LOOPS : PP_LISTING_FUNCTIONS;
        g_array_append_val(builder->targets, target);
    }
    return TRUE;
}

gboolean
pp_builder_begin_table(PpBuilder *builder, PpTableStart start, GError **error)
{
    builder->table = start;
    builder->has_function_row = FALSE;
    if (builder->table_count++ == 0 && !add_runs(builder, error)) {
        return FALSE;
    }
    if (start.layout->labels->len != builder->targets->len) {
        return pp_fail_at(error, PP_ERROR_PARSE, start.place,
                          "holds %s, but the table before it %u; keep the files of one experiment "
                          "together",
                          pp_count(start.layout->labels->len, "run").text, builder->targets->len);
    }
    if (start.layout->assumes_seconds) {
        pp_builder_note(builder, "The table gives no unit, so its times are taken as seconds.");
    }
    pp_values_free(builder->values);
    builder->values = pp_values_new(builder->profile, start,
                                    (PpRun **)builder->profile->runs->pdata +
                                        (builder->profile->runs->len - builder->targets->len));
    return TRUE;
}

static gboolean
add_function_row(PpBuilder *builder, const PpRow *row, GError **error)
{
    const PpEntry *entry = &builder->entry;
    PpFunction function = {
        .name = pp_profile_intern(builder->profile, entry->name),
        .module = builder->module,
        .lines = entry->loop.lines,
        .input_row = builder->next_row++,
    };
    gboolean is_listed = FALSE;

    function.lines.file = pp_profile_intern(builder->profile, function.lines.file);

    for (guint i = 0; i < builder->targets->len; i++) {
        Target *target = target_at(builder, i);

        target->function = PP_NONE;
        g_array_set_size(target->open_loops, 0);
        if (!pp_values_hold_run(builder->values, i) &&
            !(entry->is_marked && builder->targets->len == 1)) {
            continue;
        }
        if (*entry->name == '\0') {
            return pp_fail_at(error, PP_ERROR_PARSE, row->place,
                              "the row has a time but no name; name it or remove it");
        }
        target->function = pp_roster_add_function(target->roster, function);
        pp_values_store(builder->values, i, PP_SHEET_FUNCTIONS, target->function);
        is_listed = TRUE;
    }
    pp_builder_input(builder)->skipped_lines += !is_listed;
    builder->has_function_row = entry->loop.has_children || !entry->is_marked;
    return TRUE;
}

static gboolean
fail_repeated_loop(const PpEntry *entry, const PpRow *row, GError **error)
{
    return pp_fail_at(error, PP_ERROR_PARSE, row->place,
                      "loop %d of %.80s is listed twice; remove the repeated rows", entry->loop.id,
                      entry->module);
}

static PpLoop
place_in_tree(Target *target, const PpEntry *entry, guint depth)
{
    PpLoop loop = entry->loop;

    loop.function = target->function;
    loop.parent = PP_NONE;
    if (depth >= 2) {
        GArray *open = target->open_loops;

        g_array_set_size(open, MIN(open->len, depth - 2));
        loop.parent = open->len > 0 ? g_array_index(open, guint, open->len - 1) : PP_NONE;
        loop.parent_is_stated = open->len == depth - 2;
        g_array_append_val(open, target->run->loops->len);
    } else if (entry->is_marked) {
        target->run->listing = PP_LISTING_TREE;
    }
    return loop;
}

static gboolean
fail_stray_loop(const PpEntry *entry, const PpRow *row, GError **error)
{
    return pp_fail_at(error, PP_ERROR_PARSE, row->place,
                      "loop %d does not follow its function; copy the rows in the order of the "
                      "page, without sorting them",
                      entry->loop.id);
}

static gboolean
add_tree_loop_row(PpBuilder *builder, const PpRow *row, GError **error)
{
    const PpEntry *entry = &builder->entry;

    if (row->depth > PP_MAX_LOOP_DEPTH + 1) {
        return pp_fail_at(error, PP_ERROR_LIMIT, row->place,
                          "loops are nested deeper than the limit of 256; check the page");
    }
    if (!builder->has_function_row) {
        return fail_stray_loop(entry, row, error);
    }
    for (guint i = 0; i < builder->targets->len; i++) {
        Target *target = target_at(builder, i);

        if (target->function == PP_NONE) {
            continue;
        }
        PpFunction *function = pp_run_function(target->run, target->function);

        function->module = *function->module == '\0' ? builder->module : function->module;

        guint index = pp_roster_add_loop(target->roster, function->module,
                                         place_in_tree(target, entry, row->depth), entry);

        if (index == PP_NONE) {
            return fail_repeated_loop(entry, row, error);
        }
        pp_values_store(builder->values, i, PP_SHEET_LOOPS, index);
    }
    return TRUE;
}

static void
complete_loop(PpBuilder *builder, PpLoop *known)
{
    const PpLoop *listed = &builder->entry.loop;

    known->level = known->level != PP_LEVEL_UNKNOWN ? known->level : listed->level;
    if (known->lines.file == NULL) {
        known->lines = listed->lines;
        known->lines.file = pp_profile_intern(builder->profile, listed->lines.file);
        known->has_more_regions = listed->has_more_regions;
    }
}

static gboolean
add_index_row(PpBuilder *builder, const PpRow *row, GError **error)
{
    const PpEntry *entry = &builder->entry;
    gboolean is_listed = FALSE;

    for (guint i = 0; i < builder->targets->len; i++) {
        Target *target = target_at(builder, i);
        guint index = builder->table_count > 1
                          ? pp_roster_find_loop(target->roster, builder->module, entry->loop.id)
                          : PP_NONE;

        if (index != PP_NONE) {
            complete_loop(builder, pp_run_loop(target->run, index));
        } else if (pp_values_hold_run(builder->values, i)) {
            PpLoop loop = entry->loop;

            loop.parent = PP_NONE;
            index = pp_roster_add_loop(target->roster, builder->module, loop, entry);

            if (index == PP_NONE) {
                return fail_repeated_loop(entry, row, error);
            }
        } else {
            continue;
        }
        pp_values_store(builder->values, i, PP_SHEET_LOOPS, index);
        is_listed = TRUE;
    }
    pp_builder_input(builder)->skipped_lines += !is_listed;
    return TRUE;
}

/* Rows of several builds would be added up as if they were one. */
static gboolean
check_one_build(PpBuilder *builder, const PpRow *row, GError **error)
{
    guint column = builder->table.layout->at[PP_ROLE_BUILD];

    if (column >= row->cells.count || row->cells.cells[column].length == 0) {
        return TRUE;
    }
    const char *build = pp_profile_intern(builder->profile, row->cells.cells[column].text);

    if (builder->build != NULL && builder->build != build) {
        return pp_fail_at(error, PP_ERROR_PARSE, row->place,
                          "rows of \"%.80s\" follow rows of \"%.80s\"; give each build a column of "
                          "its own, as in Name, gcc (s), clang (s)",
                          build, builder->build);
    }
    builder->build = build;
    return TRUE;
}

static gboolean
has_cell_for_total(const PpRow *row)
{
    for (guint i = 0; i < row->cells.count; i++) {
        if (row->cells.cells[i].length > 0) {
            return pp_names_total(row->cells.cells[i].text);
        }
    }
    return FALSE;
}

gboolean
pp_builder_add_row(PpBuilder *builder, const PpRow *row, GError **error)
{
    const PpLayout *layout = builder->table.layout;
    PpEntry *entry = &builder->entry;

    if (!pp_entry_read(entry, layout, row)) {
        pp_builder_input(builder)->skipped_lines++;
        return has_cell_for_total(row) ||
               pp_fail_at(error, PP_ERROR_PARSE, row->place,
                          "\"%.80s\" is not a loop id; correct the row or remove it",
                          row->cells.cells[layout->at[PP_ROLE_LOOP_ID]].text);
    }
    if (!pp_values_read(builder->values, row, error) || !check_one_build(builder, row, error)) {
        return FALSE;
    }
    builder->module = pp_profile_intern_again(builder->profile, entry->module, builder->module);
    if (entry->is_loop) {
        return entry->name == NULL ? add_tree_loop_row(builder, row, error)
                                   : add_index_row(builder, row, error);
    }
    if (!entry->is_marked && *entry->module == '\0' &&
        pp_values_take_total(builder->values, entry->name)) {
        pp_builder_input(builder)->skipped_lines++;
        return TRUE;
    }
    return add_function_row(builder, row, error);
}

gboolean
pp_builder_end_table(PpBuilder *builder, GError **error)
{
    const PpLayout *layout = builder->table.layout;
    gboolean is_unscoped = pp_values_guess_scope(builder->values);

    g_clear_pointer(&builder->values, pp_values_free);
    for (guint i = 0; i < builder->targets->len; i++) {
        PpRun *run = pp_builder_run(builder, i);

        pp_roster_settle(target_at(builder, i)->roster, &builder->next_row);
        pp_sheet_trim(&run->function_values);
        pp_sheet_trim(&run->loop_values);
        if (layout->is_oneview || builder->table.is_page || run->loops->len > 0) {
            run->clock = pp_profile_intern(builder->profile, PP_ONEVIEW_CLOCK);
        }
        if (builder->table_count > 1 || builder->table.is_page) {
            continue;
        }
        if (!pp_review_sums(run, builder->table.place, error)) {
            return FALSE;
        }
        if (is_unscoped && pp_review_loop_scope(run)) {
            pp_builder_note(builder, "The loops add up to more than the time that holds them, so "
                                     "their values are read as including nested loops.");
        }
    }
    return TRUE;
}

/* An empty column, such as one for remarks, is no run to compare with. */
static void
drop_empty_runs(PpBuilder *builder)
{
    for (guint i = 0; i < builder->targets->len;) {
        PpRun *run = pp_builder_run(builder, i);

        if (run->functions->len > 0) {
            i++;
            continue;
        }
        g_autofree char *note =
            g_strdup_printf("The table has no time under “%.80s”, which is left out.", run->label);

        pp_builder_note(builder, note);
        g_array_remove_index(builder->targets, i);
        g_ptr_array_remove(builder->profile->runs, run);
    }
}

gboolean
pp_builder_finish(PpBuilder *builder, PpPlace place, GError **error)
{
    drop_empty_runs(builder);
    for (guint i = 0; i < builder->targets->len; i++) {
        PpRun *run = pp_builder_run(builder, i);

        pp_review_values(run);
        pp_compiler_from_functions(builder->profile, run);
    }
    return builder->targets->len > 0 ||
           pp_fail_at(error, PP_ERROR_NO_DATA, place,
                      "the table lists no function or loop with a time; check that it is whole, "
                      "or pass the table of functions");
}
