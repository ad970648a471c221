/* Sorts the groups of all runs into rows: one row for each function, whatever each build calls it.
 */
#include "analyse/matching.h"

#include <stdlib.h>
#include <string.h>

#include "analyse/abbreviation.h"
#include "analyse/names.h"
#include "analyse/runtime.h"
#include "base/rich.h"

/* One group of one run. Members are the same function if name, module and variant are equal. */
typedef struct {
    const char *name;
    const char *module;  /* without its version; "" for the executable */
    const char *variant; /* "" unless namesakes must stay apart; then a name that shows it */
    const PpRuntimeFamily *family;
    const PpGroup *group;
    const PpFunction *function; /* the group's hottest */
    guint run;
} Member;

/* Consecutive members. */
typedef struct Kin {
    Member *members;
    guint count;
    struct Kin *joins; /* the function that it is guessed to be, or NULL */
    guint row;
} Kin;

typedef struct {
    PpMatching *matching;
    PpArena *scratch;
    GArray *members; /* Member */
    GArray *kins;    /* Kin, in the order of their names */
} Sorter;

static const char *
main_module(const PpBreakdown *breakdown)
{
    const PpGroup *hottest = NULL;

    for (guint i = 0; i < breakdown->group_count; i++) {
        const PpGroup *group = &breakdown->groups[i];

        if (group->module == breakdown->run->facts[PP_FACT_APPLICATION]) {
            return group->module;
        }
        if ((hottest == NULL || group->time > hottest->time) &&
            pp_module_is_executable(group->module)) {
            hottest = group;
        }
    }
    return hottest != NULL ? hottest->module : "";
}

/* The runs' executables count as one module, unless a run shows that they are several. */
static GHashTable *
find_executables(const PpMatching *matching)
{
    GHashTable *executables = g_hash_table_new(NULL, NULL);
    g_autofree const char **mains = g_new(const char *, matching->run_count);

    for (guint run = 0; run < matching->run_count; run++) {
        mains[run] = main_module(matching->breakdowns[run]);
        g_hash_table_add(executables, (gpointer)mains[run]);
    }
    for (guint run = 0; run < matching->run_count; run++) {
        const PpBreakdown *breakdown = matching->breakdowns[run];

        for (guint i = 0; i < breakdown->group_count; i++) {
            const char *module = breakdown->groups[i].module;

            if (module != mains[run] && *module != '\0' &&
                g_hash_table_contains(executables, module)) {
                g_hash_table_remove_all(executables);
            }
        }
    }
    return executables;
}

static const char *
matching_name(const Sorter *sorter, const Member *member)
{
    const char *name = member->group->short_name;
    gsize length = strlen(name);

    if (member->family != NULL) {
        return member->family->name;
    }
    if (sorter->matching->is_ungrouped) {
        return member->function->alias != NULL ? name : member->function->name;
    }
    /* One address is different code in each build. */
    if (g_str_has_prefix(name, "0x") && pp_name_is_placeholder(name)) {
        return "[unknown]";
    }
    /* Fortran's underscore comes and goes with outlining and with the compiler. */
    return length > 1 && name[length - 1] == '_' && name[length - 2] != '_'
               ? pp_arena_copy(sorter->scratch, name, (gssize)length - 1)
               : name;
}

static void
add_members(Sorter *sorter, guint run, GHashTable *executables)
{
    const PpBreakdown *breakdown = sorter->matching->breakdowns[run];

    for (guint i = 0; i < breakdown->group_count; i++) {
        const PpGroup *group = &breakdown->groups[i];
        Member member = { .variant = "",
                          .group = group,
                          .run = run,
                          .function = pp_run_function(breakdown->run, group->functions[0]) };

        if (!sorter->matching->is_ungrouped && member.function->alias == NULL) {
            member.family = pp_runtime_family(group->short_name, group->module);
        }
        member.name = matching_name(sorter, &member);
        member.module = member.family != NULL || g_hash_table_contains(executables, group->module)
                            ? ""
                            : pp_arena_copy(sorter->scratch, group->module,
                                            (gssize)pp_module_stem_length(group->module));
        g_array_append_val(sorter->members, member);
    }
}

static int
compare_keys(const Member *a, const Member *b)
{
    int order = strcmp(a->name, b->name);

    order = order != 0 ? order : strcmp(a->module, b->module);
    return order != 0 ? order : strcmp(a->variant, b->variant);
}

static int
by_key(const void *left, const void *right)
{
    const Member *a = left;
    const Member *b = right;
    int order = compare_keys(a, b);

    order = order != 0 ? order : (a->run > b->run) - (a->run < b->run);
    return order != 0 ? order : (a->group > b->group) - (a->group < b->group);
}

/* The members from `first` on that have its key. */
static Kin
kin_from(Member *first, const Member *end)
{
    Kin kin = { .members = first, .count = 1 };

    while (first + kin.count < end && compare_keys(first, first + kin.count) == 0) {
        kin.count++;
    }
    return kin;
}

/* A format that names no modules fits the one module that the other runs give the name. */
static void
adopt_module(Kin *kin, const Member *end)
{
    Member *next = kin->members + kin->count;

    if (next == end || !g_str_equal(next->name, kin->members->name)) {
        return;
    }
    Kin named = kin_from(next, end);

    if (next + named.count < end && g_str_equal(next[named.count].name, next->name)) {
        return;
    }
    for (guint i = 0; i < kin->count; i++) {
        if (*kin->members[i].group->module != '\0' || kin->members[i].family != NULL) {
            return;
        }
    }
    for (guint i = 0; i < kin->count; i++) {
        kin->members[i].module = next->module;
    }
    kin->count += named.count;
    qsort(kin->members, kin->count, sizeof(Member), by_key);
}

static gboolean
has_twin(const Kin *kin, guint i)
{
    guint run = kin->members[i].run;

    return (i > 0 && kin->members[i - 1].run == run) ||
           (i + 1 < kin->count && kin->members[i + 1].run == run);
}

static gboolean
has_twins(const Kin *kin)
{
    for (guint i = 0; i < kin->count; i++) {
        if (has_twin(kin, i)) {
            return TRUE;
        }
    }
    return FALSE;
}

static gboolean
has_several_owners(const Kin *kin)
{
    PpSlice first = { 0 };

    for (guint i = 0; i < kin->count; i++) {
        const PpFunction *function = kin->members[i].function;
        PpSlice owner = function->alias == NULL ? pp_symbol_parse(function->name).owner : first;

        if (first.length > 0 && owner.length > 0 &&
            (owner.length != first.length || memcmp(owner.text, first.text, first.length) != 0)) {
            return TRUE;
        }
        first = first.length > 0 ? first : owner;
    }
    return FALSE;
}

/* Overloads, and procedures of different Fortran modules, stay apart if every run can tell them
 * apart. Otherwise only their sum compares. */
static void
mark_overloads(const Sorter *sorter, Kin *kin)
{
    gboolean is_blind = FALSE;

    for (guint i = 0; i < kin->count; i++) {
        Member *member = &kin->members[i];
        PpSymbol symbol = pp_symbol_parse(member->function->name);
        const char *name = member->group->short_name;

        member->variant =
            symbol.owner.length > 0
                ? pp_arena_printf(sorter->scratch, "%.*s::%s", (int)symbol.owner.length,
                                  symbol.owner.text, name)
            : symbol.parameters.length > 0
                ? pp_arena_printf(sorter->scratch, "%s%.*s", name, (int)symbol.parameters.length,
                                  symbol.parameters.text)
                : name;
        is_blind |= member->variant == name && !has_twin(kin, i);
    }
    for (guint i = 0; is_blind && i < kin->count; i++) {
        kin->members[i].variant = kin->members[i].group->short_name;
    }
}

/* Equal rows of one table keep their place in it; those of separate inputs pair up by heat. */
static void
mark_equal_rows(const Sorter *sorter, Kin *kin)
{
    PpBreakdown *const *breakdowns = sorter->matching->breakdowns;
    gboolean is_one_table =
        breakdowns[0]->run->input == breakdowns[sorter->matching->run_count - 1]->run->input;
    guint place = 0;

    for (guint i = 0; i < kin->count; i++) {
        Member *member = &kin->members[i];

        place = i > 0 && member[-1].run == member->run ? place + 1 : 0;
        member->variant = pp_arena_printf(sorter->scratch, "%010u",
                                          is_one_table ? member->function->input_row : place);
    }
}

static void
add_kins(Sorter *sorter, Kin namesakes)
{
    const Member *end = namesakes.members + namesakes.count;
    gboolean is_pooled =
        namesakes.members->family != NULL || g_str_equal(namesakes.members->name, "[unknown]");

    if (sorter->matching->is_ungrouped) {
        if (has_twins(&namesakes)) {
            mark_equal_rows(sorter, &namesakes);
        }
    } else if (!is_pooled && (has_twins(&namesakes) || has_several_owners(&namesakes))) {
        mark_overloads(sorter, &namesakes);
    }
    if (*namesakes.members->variant != '\0') {
        qsort(namesakes.members, namesakes.count, sizeof(Member), by_key);
    }
    for (Member *next = namesakes.members; next < end;) {
        Kin kin = kin_from(next, end);

        g_array_append_val(sorter->kins, kin);
        next += kin.count;
    }
}

static Kin *
kin_at(const Sorter *sorter, guint index)
{
    return &g_array_index(sorter->kins, Kin, index);
}

/* A kin under its name in the input, which --rename does not change. */
typedef struct {
    const char *name;
    Kin *kin;
} Named;

static int
by_name(const void *a, const void *b)
{
    return strcmp(((const Named *)a)->name, ((const Named *)b)->name);
}

/* The caller frees it. */
static Named *
sort_by_input_name(const Sorter *sorter)
{
    Named *named = g_new(Named, sorter->kins->len + 1);

    for (guint i = 0; i < sorter->kins->len; i++) {
        const Member *member = kin_at(sorter, i)->members;

        named[i] =
            (Named){ member->function->alias == NULL
                         ? member->name
                         : pp_arena_keep(sorter->scratch, pp_short_name(member->function->name)),
                     kin_at(sorter, i) };
    }
    qsort(named, sorter->kins->len, sizeof *named, by_name);
    return named;
}

/* The only kin whose name starts with the prefix, or NULL. */
static Kin *
only_kin_starting(const Named *named, guint count, const char *prefix)
{
    guint low = 0;

    for (guint high = count; low < high;) {
        guint middle = low + (high - low) / 2;

        if (strcmp(named[middle].name, prefix) < 0) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    if (low == count || !g_str_has_prefix(named[low].name, prefix) ||
        (low + 1 < count && g_str_has_prefix(named[low + 1].name, prefix))) {
        return NULL;
    }
    return named[low].kin;
}

static gboolean
may_be_one_function(const Kin *a, const Kin *b)
{
    const Member *x = a->members;
    const Member *y = b->members;
    gboolean x_has_loops = FALSE;
    gboolean y_has_loops = FALSE;

    if (x->family != NULL || y->family != NULL || *x->variant != '\0' ||
        !g_str_equal(x->module, y->module) || pp_module_is_system(x->group->module)) {
        return FALSE;
    }
    while (x < a->members + a->count || y < b->members + b->count) {
        guint x_run = x < a->members + a->count ? x->run : PP_NONE;
        guint y_run = y < b->members + b->count ? y->run : PP_NONE;

        if (x_run == y_run) {
            return FALSE;
        }
        if (x_run < y_run) {
            x_has_loops |= x++->group->loop_count > 0;
        } else {
            y_has_loops |= y++->group->loop_count > 0;
        }
    }
    /* Where there are loops, their lines decide. */
    return !(x_has_loops && y_has_loops);
}

/* A build that inlines `step_kernel` into `step` has only the one, and the others only the other.
 */
static void
guess_inlined_kernels(const Sorter *sorter)
{
    g_autofree Named *named = sort_by_input_name(sorter);
    g_autoptr(GString) prefix = g_string_new(NULL);

    for (guint i = 0; i < sorter->kins->len; i++) {
        Kin *kin = kin_at(sorter, i);
        Kin *longer = only_kin_starting(
            named, sorter->kins->len,
            g_string_append_c(g_string_assign(prefix, kin->members->name), '_')->str);

        if (longer != NULL && kin->members->function->alias == NULL &&
            may_be_one_function(kin, longer)) {
            kin->joins = longer;
        }
    }
}

double *
pp_matching_new_cells(const PpMatching *matching)
{
    double *cells = pp_arena_new0(matching->arena, double, matching->run_count);

    for (guint run = 0; run < matching->run_count; run++) {
        cells[run] = NAN;
    }
    return cells;
}

/* The member that names the row: the hottest, whatever the order of the runs. */
static const Member *
spokesman(const Kin *kin)
{
    const Member *best = kin->members;

    for (const Member *member = best + 1; member < kin->members + kin->count; member++) {
        int order = pp_compare_falling(member->group->time, best->group->time);

        order = order != 0 ? order : strcmp(member->group->name, best->group->name);
        order = order != 0 ? order : strcmp(member->group->module, best->group->module);
        best = order < 0 ? member : best;
    }
    return best;
}

static const char *
name_row(const Sorter *sorter, guint index, const Member *member)
{
    PpArena *arena = sorter->matching->arena;
    const char *name =
        g_str_equal(member->name, "[unknown]") ? "[unknown]" : member->group->short_name;
    gboolean has_other_module = FALSE;

    if (sorter->matching->is_ungrouped) {
        return member->group->name;
    }
    for (guint i = index - MIN(index, 1); i < MIN(index + 2, sorter->kins->len); i++) {
        const Member *neighbour = kin_at(sorter, i)->members;

        has_other_module |= g_str_equal(neighbour->name, member->name) &&
                            !g_str_equal(neighbour->module, member->module);
    }
    name = *member->variant != '\0' ? pp_arena_copy(arena, member->variant, -1) : name;
    return has_other_module && *member->group->module != '\0'
               ? pp_arena_printf(arena, "%s (%s)", name, member->group->module)
               : name;
}

static void
add_row(const Sorter *sorter, guint index)
{
    PpMatching *matching = sorter->matching;
    const Member *member = spokesman(kin_at(sorter, index));
    const PpRuntimeFamily *family = member->family;
    PpComparedRow row = {
        .kind = family != NULL ? PP_COMPARED_RUNTIME_FAMILY : PP_COMPARED_FUNCTION,
        .name = family != NULL ? family->name : name_row(sorter, index, member),
        .label = family != NULL ? family->label : NULL,
        .module = member->group->module,
        .time = pp_matching_new_cells(matching),
        .name_is_doubtful = family == NULL && member->group->name_is_doubtful,
        .is_unnamed = family == NULL && pp_name_is_placeholder(member->group->short_name),
        .is_in_system = pp_module_is_system(member->group->module),
    };

    kin_at(sorter, index)->row = matching->rows->len;
    g_array_append_val(matching->rows, row);
}

static void
label_rows(const PpMatching *matching)
{
    guint count = matching->rows->len;
    g_autofree const char **names = g_new(const char *, count);

    for (guint i = 0; i < count; i++) {
        names[i] = pp_matching_row(matching, i)->name;
    }
    pp_number_equal_names(matching->arena, names, count);
    for (guint i = 0; i < count; i++) {
        pp_matching_row(matching, i)->name = names[i];
    }
    pp_abbreviate_names(matching->arena, names, count);
    for (guint i = 0; i < count; i++) {
        PpComparedRow *row = pp_matching_row(matching, i);

        if (row->label == NULL) {
            row->label = pp_arena_printf(matching->arena, PP_CODE("%s"), names[i]);
        }
    }
}

static void
add_rows(const Sorter *sorter)
{
    PpMatching *matching = sorter->matching;

    for (guint i = 0; i < sorter->kins->len; i++) {
        if (kin_at(sorter, i)->joins == NULL) {
            add_row(sorter, i);
        }
    }
    label_rows(matching);
    for (guint i = 0; i < sorter->kins->len; i++) {
        const Kin *kin = kin_at(sorter, i);
        guint index = kin->joins != NULL ? kin->joins->row : kin->row;
        PpComparedRow *row = pp_matching_row(matching, index);

        row->is_guess |= kin->joins != NULL;
        for (const Member *member = kin->members; member < kin->members + kin->count; member++) {
            const PpBreakdown *breakdown = matching->breakdowns[member->run];
            guint group = (guint)(member->group - breakdown->groups);

            matching->row_of_group[member->run][group] = index;
            row->is_kept |= group < breakdown->kept_group_count;
        }
    }
}

void
pp_match_functions(PpMatching *matching)
{
    g_autoptr(PpArena) scratch = pp_arena_new();
    g_autoptr(GArray) members = g_array_new(FALSE, FALSE, sizeof(Member));
    g_autoptr(GArray) kins = g_array_new(FALSE, FALSE, sizeof(Kin));
    g_autoptr(GHashTable) executables = find_executables(matching);
    Sorter sorter = { matching, scratch, members, kins };

    matching->row_of_group = pp_arena_new0(matching->arena, guint *, matching->run_count);
    for (guint run = 0; run < matching->run_count; run++) {
        matching->row_of_group[run] =
            pp_arena_new0(matching->arena, guint, matching->breakdowns[run]->group_count);
        add_members(&sorter, run, executables);
    }
    g_array_sort(members, by_key);
    for (guint i = 0; i < members->len;) {
        const Member *end = &g_array_index(members, Member, members->len);
        Kin namesakes = kin_from(&g_array_index(members, Member, i), end);

        adopt_module(&namesakes, end);
        add_kins(&sorter, namesakes);
        i += namesakes.count;
    }
    if (matching->code_may_move) {
        guess_inlined_kernels(&sorter);
    }
    add_rows(&sorter);
}
