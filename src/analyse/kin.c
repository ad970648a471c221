#include "analyse/kin.h"

#include <stdlib.h>
#include <string.h>

#include "analyse/names.h"

/* Inlined or not, a function keeps its share of the run within this factor. */
#define MOST_SHARE_FACTOR 10

/* A kin under its name in the input, which --rename does not change. */
typedef struct {
    const char *name;
    PpKin *kin;
} Named;

static int
by_name(const void *a, const void *b)
{
    return strcmp(((const Named *)a)->name, ((const Named *)b)->name);
}

static Named *
sort_by_input_name(PpArena *scratch, PpKin *kins, guint count)
{
    Named *named = pp_arena_new0(scratch, Named, count + 1);

    for (guint i = 0; i < count; i++) {
        const PpMember *member = kins[i].members;

        named[i] = (Named){ member->function->alias == NULL
                                ? member->name
                                : pp_arena_keep(scratch, pp_short_name(member->function->name)),
                            &kins[i] };
    }
    qsort(named, count, sizeof *named, by_name);
    return named;
}

/* The only kin whose name starts with the prefix, or NULL. */
static PpKin *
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
may_be_one_function(const PpKin *a, const PpKin *b)
{
    const PpMember *x = a->members;
    const PpMember *y = b->members;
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

/* Its largest share of any run. Those under 1% are too small to tell apart. */
static double
share_of(const PpKin *kin)
{
    double pct = 1;

    for (guint i = 0; i < kin->count; i++) {
        pct = fmax(pct, kin->members[i].group->pct);
    }
    return pct;
}

static gboolean
have_like_shares(const PpKin *a, const PpKin *b)
{
    return fmax(share_of(a), share_of(b)) <= MOST_SHARE_FACTOR * fmin(share_of(a), share_of(b));
}

void
pp_guess_inlined_kernels(PpKin *kins, guint count)
{
    g_autoptr(PpArena) scratch = pp_arena_new();
    g_autoptr(GString) prefix = g_string_new(NULL);
    const Named *named = sort_by_input_name(scratch, kins, count);

    for (PpKin *kin = kins; kin < kins + count; kin++) {
        PpKin *longer = only_kin_starting(
            named, count, g_string_append_c(g_string_assign(prefix, kin->members->name), '_')->str);

        if (longer != NULL && kin->members->function->alias == NULL &&
            may_be_one_function(kin, longer) && have_like_shares(kin, longer)) {
            kin->joins = longer;
        }
    }
}
