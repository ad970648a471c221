#include "analyse/groups.h"

#include <string.h>

#include "analyse/abbreviation.h"
#include "analyse/names.h"

typedef struct {
    const char *name, *module, *variant;
    gboolean lost_underscore;
    gboolean has_overloads; /* on the first row of a name: its rows have several variants */
    guint first_namesake;
} Row;

static guint
hash_namesake(gconstpointer key)
{
    const Row *row = key;

    return g_str_hash(row->name) * 31 + g_direct_hash(row->module);
}

static gboolean
are_namesakes(gconstpointer a, gconstpointer b)
{
    const Row *left = a;
    const Row *right = b;

    return left->module == right->module && g_str_equal(left->name, right->name);
}

static guint
hash_variant(gconstpointer key)
{
    const Row *row = key;

    return row->first_namesake * 31 + (row->variant != NULL ? g_str_hash(row->variant) : 0);
}

static gboolean
are_one_variant(gconstpointer a, gconstpointer b)
{
    const Row *left = a;
    const Row *right = b;

    return left->first_namesake == right->first_namesake &&
           g_strcmp0(left->variant, right->variant) == 0;
}

static const char *
keep(PpArena *arena, PpSlice slice)
{
    if (slice.length == 0) {
        return NULL;
    }
    return slice.text[slice.length] == '\0'
               ? slice.text
               : pp_arena_copy(arena, slice.text, (gssize)slice.length);
}

static Row
read_row(PpBreakdown *breakdown, guint index)
{
    const PpFunction *function = pp_run_function(breakdown->run, index);
    PpSymbol symbol = pp_symbol_parse(function->name);
    PpArena *arena = breakdown->arena;
    const char *name = function->alias != NULL ? function->alias : keep(arena, symbol.name);

    breakdown->functions[index].region =
        symbol.line.length > 0
            ? pp_arena_printf(arena, "line %.*s", (int)symbol.line.length, symbol.line.text)
            : keep(arena, symbol.clone);
    return (Row){
        .name = name != NULL ? name : "[unknown]",
        .module = function->module,
        .variant = keep(arena, symbol.owner.length > 0 ? symbol.owner : symbol.parameters),
        .lost_underscore = symbol.lost_underscore && function->alias == NULL,
    };
}

/* Only its outlined regions show that `solve_` is Fortran's `solve`. */
static void
join_fortran_procedures(Row *rows, guint count)
{
    g_autoptr(GHashTable) outlined = g_hash_table_new(hash_namesake, are_namesakes);

    for (guint i = 0; i < count; i++) {
        if (rows[i].lost_underscore) {
            g_hash_table_add(outlined, &rows[i]);
        }
    }
    for (guint i = 0; g_hash_table_size(outlined) > 0 && i < count; i++) {
        if (g_str_has_suffix(rows[i].name, "_")) {
            g_autofree char *bare = g_strndup(rows[i].name, strlen(rows[i].name) - 1);
            const Row *region =
                g_hash_table_lookup(outlined, &(Row){ .name = bare, .module = rows[i].module });

            rows[i].name = region != NULL ? region->name : rows[i].name;
        }
    }
}

static Row *
first_like(GHashTable *seen, Row *row)
{
    Row *first = g_hash_table_lookup(seen, row);

    if (first == NULL) {
        g_hash_table_add(seen, row);
    }
    return first != NULL ? first : row;
}

static void
find_namesakes(Row *rows, guint count)
{
    g_autoptr(GHashTable) seen = g_hash_table_new(hash_namesake, are_namesakes);
    g_autofree const char **known_variants = g_new0(const char *, count);

    for (guint i = 0; i < count; i++) {
        guint first = (guint)(first_like(seen, &rows[i]) - rows);

        rows[i].first_namesake = first;
        if (known_variants[first] == NULL) {
            known_variants[first] = rows[i].variant;
        } else if (rows[i].variant != NULL &&
                   !g_str_equal(rows[i].variant, known_variants[first])) {
            rows[first].has_overloads = TRUE;
        }
    }
}

void
pp_breakdown_group(PpBreakdown *breakdown, const PpGrouping *grouping)
{
    guint count = breakdown->run->functions->len;
    g_autofree Row *rows = g_new(Row, count);
    g_autoptr(GHashTable) variants = g_hash_table_new(hash_variant, are_one_variant);

    for (guint i = 0; i < count; i++) {
        rows[i] = read_row(breakdown, i);
    }
    join_fortran_procedures(rows, count);
    find_namesakes(rows, count);
    breakdown->groups = pp_arena_new0(breakdown->arena, PpGroup, count + 1);
    for (guint i = 0; i < count; i++) {
        gboolean is_overload = rows[rows[i].first_namesake].has_overloads;
        guint first = grouping->ungrouped ? i : rows[i].first_namesake;

        if (is_overload && !grouping->ungrouped) {
            first = (guint)(first_like(variants, &rows[i]) - rows);
        }
        if (first != i) {
            breakdown->functions[i].group = breakdown->functions[first].group;
            continue;
        }
        breakdown->functions[i].group = breakdown->group_count;
        breakdown->groups[breakdown->group_count++] = (PpGroup){
            .short_name = rows[i].name,
            .variant = is_overload ? rows[i].variant : NULL,
            .module = rows[i].module,
        };
    }
}

static const char *
name_with_variant(PpArena *arena, const PpGroup *group)
{
    if (group->variant == NULL) {
        return group->short_name;
    }
    return *group->variant == '('
               ? pp_arena_printf(arena, "%s%s", group->short_name, group->variant)
               : pp_arena_printf(arena, "%s::%s", group->variant, group->short_name);
}

const char *
pp_name_with_region(PpArena *arena, const char *name, const char *region)
{
    return pp_arena_printf(arena, *region == '.' ? "%s%s" : "%s (%s)", name, region);
}

/* Adds its module to a name that several modules have, and its region to a clone on its own.
 * Returns whether any names were equal. */
static gboolean
tell_namesakes_apart(PpBreakdown *breakdown, const char **names)
{
    enum {
        IN_ONE_MODULE = 1,
        ACROSS_MODULES = 2
    };
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    g_autofree guint *firsts = g_new(guint, breakdown->group_count);
    g_autofree guint8 *clashes = g_new0(guint8, breakdown->group_count);
    const PpGroup *groups = breakdown->groups;

    for (guint i = 0; i < breakdown->group_count; i++) {
        guint first = GPOINTER_TO_UINT(g_hash_table_lookup(seen, names[i]));

        firsts[i] = first > 0 ? first - 1 : i;
        if (first == 0) {
            g_hash_table_insert(seen, (gpointer)names[i], GUINT_TO_POINTER(i + 1));
        } else {
            clashes[first - 1] |=
                groups[first - 1].module == groups[i].module ? IN_ONE_MODULE : ACROSS_MODULES;
        }
    }
    for (guint i = 0; i < breakdown->group_count; i++) {
        const char *region = breakdown->functions[groups[i].functions[0]].region;

        if ((clashes[firsts[i]] & IN_ONE_MODULE) != 0 && region != NULL) {
            names[i] = pp_name_with_region(breakdown->arena, names[i], region);
        }
        if ((clashes[firsts[i]] & ACROSS_MODULES) != 0 && *groups[i].module != '\0') {
            names[i] = pp_arena_printf(breakdown->arena, "%s (%s)", names[i], groups[i].module);
        }
    }
    return g_hash_table_size(seen) < breakdown->group_count;
}

void
pp_breakdown_name_groups(PpBreakdown *breakdown)
{
    guint count = breakdown->group_count;
    g_autofree const char **names = g_new(const char *, count);

    for (guint i = 0; i < count; i++) {
        names[i] = name_with_variant(breakdown->arena, &breakdown->groups[i]);
    }
    if (tell_namesakes_apart(breakdown, names)) {
        pp_number_equal_names(breakdown->arena, names, count);
    }
    for (guint i = 0; i < count; i++) {
        breakdown->groups[i].name = names[i];
    }
    pp_abbreviate_names(breakdown->arena, names, count);
    for (guint i = 0; i < count; i++) {
        breakdown->groups[i].label = names[i];
    }
}
