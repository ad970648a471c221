/* Sorts the groups of all runs into rows: one row for each function, whatever each build calls it.
 */
#include "analyse/matching.h"

#include <stdlib.h>
#include <string.h>

#include "analyse/abbreviation.h"
#include "analyse/categories.h"
#include "analyse/groups.h"
#include "analyse/kin.h"
#include "analyse/names.h"
#include "base/rich.h"

typedef struct {
    PpMatching *matching;
    PpArena *scratch;
    GArray *members; /* PpMember */
    GArray *kins;    /* PpKin, in the order of their names */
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
matching_name(const Sorter *sorter, const PpMember *member)
{
    const char *name = member->group->short_name;
    gsize length = pp_bare_name_length(name, strlen(name));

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
    return name[length] != '\0' ? pp_arena_copy(sorter->scratch, name, (gssize)length) : name;
}

static const PpRuntimeFamily *
family_of(const PpBreakdown *breakdown, const PpGroup *group)
{
    return !group->has_source && g_strcmp0(pp_group_category(breakdown, group), "MPI") == 0
               ? &pp_mpi_family
               : pp_runtime_family(group->short_name, group->module);
}

static void
add_members(Sorter *sorter, guint run, GHashTable *executables)
{
    const PpBreakdown *breakdown = sorter->matching->breakdowns[run];

    for (guint i = 0; i < breakdown->group_count; i++) {
        const PpGroup *group = &breakdown->groups[i];
        PpMember member = { .variant = "",
                            .group = group,
                            .run = run,
                            .function = pp_run_function(breakdown->run, group->functions[0]) };

        if (!sorter->matching->is_ungrouped && member.function->alias == NULL) {
            member.family = family_of(breakdown, group);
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
compare_keys(const PpMember *a, const PpMember *b)
{
    int order = strcmp(a->name, b->name);

    order = order != 0 ? order : strcmp(a->module, b->module);
    return order != 0 ? order : strcmp(a->variant, b->variant);
}

static int
by_key(const void *left, const void *right)
{
    const PpMember *a = left;
    const PpMember *b = right;
    int order = compare_keys(a, b);

    order = order != 0 ? order : (a->run > b->run) - (a->run < b->run);
    return order != 0 ? order : (a->group > b->group) - (a->group < b->group);
}

/* The members from `first` on that have its key. */
static PpKin
kin_from(PpMember *first, const PpMember *end)
{
    PpKin kin = { .members = first, .count = 1 };

    while (first + kin.count < end && compare_keys(first, first + kin.count) == 0) {
        kin.count++;
    }
    return kin;
}

/* A format that names no modules fits the one module that the other runs give the name. */
static void
adopt_module(PpKin *kin, const PpMember *end)
{
    PpMember *next = kin->members + kin->count;

    if (next == end || !g_str_equal(next->name, kin->members->name)) {
        return;
    }
    PpKin named = kin_from(next, end);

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
    qsort(kin->members, kin->count, sizeof(PpMember), by_key);
}

static gboolean
has_twin(const PpKin *kin, guint i)
{
    guint run = kin->members[i].run;

    return (i > 0 && kin->members[i - 1].run == run) ||
           (i + 1 < kin->count && kin->members[i + 1].run == run);
}

static gboolean
has_twins(const PpKin *kin)
{
    for (guint i = 0; i < kin->count; i++) {
        if (has_twin(kin, i)) {
            return TRUE;
        }
    }
    return FALSE;
}

static gboolean
has_several_owners(const PpKin *kin)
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
mark_overloads(const Sorter *sorter, PpKin *kin)
{
    gboolean is_blind = FALSE;

    for (guint i = 0; i < kin->count; i++) {
        PpMember *member = &kin->members[i];
        PpSymbol symbol = pp_symbol_parse(member->function->name);
        const char *name = member->group->short_name;

        if (symbol.owner.length > 0) {
            member->variant = pp_arena_printf(sorter->scratch, "%.*s::%s", (int)symbol.owner.length,
                                              symbol.owner.text, name);
        } else if (symbol.parameters.length > 0) {
            member->variant =
                pp_arena_printf(sorter->scratch, "%s%.*s", name, (int)symbol.parameters.length,
                                symbol.parameters.text);
        } else {
            member->variant = name;
            is_blind |= !has_twin(kin, i);
        }
    }
    for (guint i = 0; is_blind && i < kin->count; i++) {
        kin->members[i].variant = kin->members[i].group->short_name;
    }
}

/* Equal rows of one table keep their place in it; those of separate inputs pair up by heat. */
static void
mark_equal_rows(const Sorter *sorter, PpKin *kin)
{
    PpBreakdown *const *breakdowns = sorter->matching->breakdowns;
    gboolean is_one_table =
        breakdowns[0]->run->input == breakdowns[sorter->matching->run_count - 1]->run->input;
    guint place = 0;

    for (guint i = 0; i < kin->count; i++) {
        PpMember *member = &kin->members[i];

        place = i > 0 && member[-1].run == member->run ? place + 1 : 0;
        member->variant = pp_arena_printf(sorter->scratch, "%010u",
                                          is_one_table ? member->function->input_row : place);
    }
}

static void
add_kins(Sorter *sorter, PpKin namesakes)
{
    const PpMember *end = namesakes.members + namesakes.count;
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
        qsort(namesakes.members, namesakes.count, sizeof(PpMember), by_key);
    }
    for (PpMember *next = namesakes.members; next < end;) {
        PpKin kin = kin_from(next, end);

        g_array_append_val(sorter->kins, kin);
        next += kin.count;
    }
}

static PpKin *
kin_at(const Sorter *sorter, guint index)
{
    return &g_array_index(sorter->kins, PpKin, index);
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
static const PpMember *
spokesman(const PpKin *kin)
{
    const PpMember *best = kin->members;

    for (const PpMember *member = best + 1; member < kin->members + kin->count; member++) {
        int order = pp_compare_falling(member->group->time, best->group->time);

        order = order != 0 ? order : strcmp(member->group->name, best->group->name);
        order = order != 0 ? order : strcmp(member->group->module, best->group->module);
        best = order < 0 ? member : best;
    }
    return best;
}

static const char *
name_row(const Sorter *sorter, guint index, const PpMember *member)
{
    PpArena *arena = sorter->matching->arena;
    const char *name =
        g_str_equal(member->name, "[unknown]") ? "[unknown]" : member->group->short_name;
    gboolean has_other_module = FALSE;

    if (sorter->matching->is_ungrouped) {
        const PpGroup *group = member->group;
        const char *region =
            sorter->matching->breakdowns[member->run]->functions[group->functions[0]].region;

        /* Another build may have outlined the function under another name. */
        return region != NULL && g_str_equal(group->name, group->short_name)
                   ? pp_name_with_region(arena, group->name, region)
                   : group->name;
    }
    for (guint i = index - MIN(index, 1); i < MIN(index + 2, sorter->kins->len); i++) {
        const PpMember *neighbour = kin_at(sorter, i)->members;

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
    const PpMember *member = spokesman(kin_at(sorter, index));
    const PpRuntimeFamily *family = member->family;
    PpComparedRow row = {
        .kind = family != NULL ? PP_COMPARED_RUNTIME_FAMILY : PP_COMPARED_FUNCTION,
        .name = family != NULL ? family->name : name_row(sorter, index, member),
        .label = family != NULL ? family->label : NULL,
        .module = member->group->module,
        .time = pp_matching_new_cells(matching),
        .is_waiting = family != NULL && family->is_waiting,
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
        const PpKin *kin = kin_at(sorter, i);
        guint index = kin->joins != NULL ? kin->joins->row : kin->row;
        PpComparedRow *row = pp_matching_row(matching, index);

        row->is_guess |= kin->joins != NULL;
        for (const PpMember *member = kin->members; member < kin->members + kin->count; member++) {
            const PpBreakdown *breakdown = matching->breakdowns[member->run];
            guint group = (guint)(member->group - breakdown->groups);

            matching->row_of_group[member->run][group] = index;
            row->is_kept |= group < breakdown->kept_group_count;
        }
    }
}

gboolean
pp_match_functions(PpMatching *matching)
{
    g_autoptr(PpArena) scratch = pp_arena_new();
    g_autoptr(GArray) members = g_array_new(FALSE, FALSE, sizeof(PpMember));
    g_autoptr(GArray) kins = g_array_new(FALSE, FALSE, sizeof(PpKin));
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
        const PpMember *end = &g_array_index(members, PpMember, members->len);
        PpKin namesakes = kin_from(&g_array_index(members, PpMember, i), end);

        adopt_module(&namesakes, end);
        add_kins(&sorter, namesakes);
        i += namesakes.count;
    }
    if (!pp_matching_can_hold(matching, kins->len)) {
        return FALSE;
    }
    if (matching->code_may_move) {
        pp_guess_inlined_kernels(&g_array_index(kins, PpKin, 0), kins->len);
    }
    add_rows(&sorter);
    return TRUE;
}
