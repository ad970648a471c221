/* Findings on time outside the user's source: runtimes, libraries, and what the input leaves out.
 */
#include "analyse/categories.h"
#include "analyse/names.h"
#include "analyse/rules.h"

#define OVERHEAD_PCT 10
#define NOTABLE_PCT 5
#define MOST_NAMED 3

/* The kept groups that pass a test. */
typedef struct {
    double pct;
    guint group_count, loop_count;
    guint module_count;
    const char *top_module; /* the one with most time; "" if the input names none */
    double top_module_pct;
} Selection;

typedef gboolean GroupTest(const PpBreakdown *breakdown, const PpGroup *group);

static Selection
select_groups(const PpBreakdown *breakdown, GroupTest *test)
{
    g_autoptr(GHashTable) modules = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    Selection selection = { 0 };

    for (guint i = 0; i < breakdown->kept_group_count && breakdown->groups[i].pct > 0; i++) {
        const PpGroup *group = &breakdown->groups[i];

        if (!test(breakdown, group)) {
            continue;
        }
        double *module_pct = g_hash_table_lookup(modules, group->module);

        if (module_pct == NULL) {
            module_pct = g_new0(double, 1);
            g_hash_table_insert(modules, (gpointer)group->module, module_pct);
        }
        *module_pct += group->pct;
        if (*module_pct > selection.top_module_pct) {
            selection.top_module = group->module;
            selection.top_module_pct = *module_pct;
        }
        selection.pct += group->pct;

        selection.group_count++;
        selection.loop_count += group->loop_count;
    }
    selection.module_count = g_hash_table_size(modules);
    return selection;
}

/* "`libm.so`" or "`libm.so` and 2 other modules". */
static const char *
modules_of(const PpInquiry *inquiry, const Selection *selection)
{
    const char *top = pp_say_module(inquiry->arena, selection->top_module);

    if (selection->module_count == 1) {
        return top;
    }
    return pp_phrase(inquiry, "%s and %s", top,
                     pp_count(selection->module_count - 1, "other module").text);
}

/* A sum of many rounded times falls short, so the time is taken from the share. */
static const char *
share_of(const PpInquiry *inquiry, double pct)
{
    return pp_phrase_share(inquiry, pct, pp_saved_time(inquiry->breakdown, pct));
}

static PpKeyFigure
key_share(const PpInquiry *inquiry, double pct, const char *where)
{
    return (PpKeyFigure){ pp_phrase(inquiry, "%s", pp_percent(pct).text),
                          pp_phrase(inquiry, "of %s is %s", inquiry->whole, where), TRUE };
}

/* The categories of overhead, largest first. */
typedef struct {
    const PpMeasure *parts[MOST_NAMED];
    guint count;
    double pct;
} Overhead;

static const char *
explain_overhead(const PpInquiry *inquiry, gboolean is_system)
{
    const PpBreakdown *breakdown = inquiry->breakdown;
    const char *what = is_system ? "That is time in the kernel or in system libraries."
                                 : "Such time is often waiting: for serial or unequal work, for a "
                                   "lock or for a message.";

    if (breakdown->categories_are_inferred) {
        return pp_phrase(inquiry, "This is inferred from the names of modules. %s", what);
    }
    double own_pct = pp_category_pct(breakdown, "Exe") + pp_category_pct(breakdown, "Binary");

    return own_pct >= NOTABLE_PCT ? what
                                  : pp_phrase(inquiry, "%s The program's own code has %s.", what,
                                              pp_percent(own_pct).text);
}

static void
word_overhead(const PpInquiry *inquiry, const Overhead *overhead, PpDraft *draft)
{
    PpFinding *finding = &draft->finding;
    gboolean is_system = g_ascii_strcasecmp(overhead->parts[0]->name, "System") == 0;
    const char *names[MOST_NAMED];
    const char *parts[MOST_NAMED];
    guint named = 0;
    double named_pct = 0;

    for (guint i = 0; i < overhead->count; i++) {
        double pct = overhead->parts[i]->value;

        names[i] = pp_category_phrase(overhead->parts[i]->name);
        parts[i] = pp_phrase(inquiry, "%s in %s", pp_percent(pct).text, names[i]);
        named += pct >= overhead->pct / 10;
        named_pct += pct >= overhead->pct / 10 ? pct : 0;
    }
    const char *where = pp_say_list(inquiry->arena, names, named, named);

    finding->title = pp_phrase(inquiry, "%s of %s goes to %s, not to the program's own work",
                               pp_rough_percent(named_pct).text, inquiry->whole, where);
    finding->evidence = pp_phrase(
        inquiry, "%s.", pp_say_list(inquiry->arena, parts, overhead->count, overhead->count));
    finding->text = pp_phrase(inquiry, "The run spends %s %s", finding->evidence,
                              explain_overhead(inquiry, is_system));
    finding->action = is_system ? "find out what calls the system"
                                : pp_phrase(inquiry, "find out what waits in %s",
                                            pp_category_phrase(overhead->parts[0]->name));
    finding->caveat = "The bound supposes that all of this time goes away.";
    finding->figure = "categories";
    draft->keys[0] = key_share(inquiry, named_pct, pp_phrase(inquiry, "in %s", where));
    draft->keys[1] = pp_key_bound(inquiry, draft, "without any such overhead");
}

void
pp_rule_runtime_overhead(PpInquiry *inquiry)
{
    const PpBreakdown *breakdown = inquiry->breakdown;
    Overhead overhead = { 0 };

    for (guint i = 0; i < breakdown->category_count && overhead.count < MOST_NAMED; i++) {
        if (pp_category_is_overhead(breakdown->categories[i].name)) {
            overhead.parts[overhead.count++] = &breakdown->categories[i];
            overhead.pct += breakdown->categories[i].value;
        }
    }
    PpDraft draft = pp_draft("runtime-overhead", PP_BASIS_MEASURED, PP_NONE);

    if (overhead.count > 0 && overhead.pct >= OVERHEAD_PCT && !pp_inquiry_is_filtered(inquiry) &&
        pp_draft_bound(inquiry, &draft, overhead.pct)) {
        word_overhead(inquiry, &overhead, &draft);
        g_array_append_val(inquiry->drafts, draft);
    }
}

static gboolean
is_library_without_source(const PpBreakdown *breakdown, const PpGroup *group)
{
    return !group->has_source && pp_module_is_library(group->module) &&
           !pp_category_is_overhead(pp_group_category(breakdown, group));
}

/* ONE View counts most of the C library as system time. */
static gboolean
is_own_library_without_source(const PpBreakdown *breakdown, const PpGroup *group)
{
    return is_library_without_source(breakdown, group) &&
           !g_str_has_prefix(group->module, "libc.") && !g_str_has_prefix(group->module, "libc-");
}

static gboolean
has_system_overhead(const PpInquiry *inquiry)
{
    return pp_inquiry_find(inquiry, "runtime-overhead") != NULL &&
           pp_category_pct(inquiry->breakdown, "System") >= NOTABLE_PCT;
}

/* One library that holds nearly all of it stands for them all. */
static gboolean
is_one_library(const Selection *found)
{
    return found->top_module_pct >= 0.98 * found->pct;
}

static double
libraries_pct(const Selection *found)
{
    return is_one_library(found) ? found->top_module_pct : found->pct;
}

static void
word_libraries(const PpInquiry *inquiry, const Selection *found, PpDraft *draft)
{
    PpFinding *finding = &draft->finding;
    const char *top = pp_say_module(inquiry->arena, found->top_module);
    gboolean is_one = is_one_library(found);
    double pct = libraries_pct(found);
    PpNumeral rows = inquiry->run->listing == PP_LISTING_LOOPS
                         ? pp_count(found->loop_count, "loop")
                         : pp_count(found->group_count, "function");

    finding->title = pp_phrase(inquiry,
                               is_one ? "%s of %s is spent in %s, a library without source"
                                      : "%s of %s is spent in libraries without source, led by %s",
                               pp_rough_percent(pct).text, inquiry->whole, top);
    finding->text = pp_phrase(inquiry, "%s takes %s%s. This profile does not show what calls it.",
                              top, share_of(inquiry, found->top_module_pct),
                              is_one ? ""
                                     : pp_phrase(inquiry, ", and %s such libraries together %s",
                                                 pp_say_number(found->module_count).text,
                                                 pp_percent(pct).text));
    finding->action = pp_phrase(inquiry, "find out what calls %s", top);
    finding->place =
        is_one && found->module_count > 1
            ? NULL
            : pp_phrase(inquiry, "%s in %s, without source", rows.text, modules_of(inquiry, found));
    finding->evidence = pp_phrase(inquiry, "%s. The bound supposes that all of it goes away.",
                                  share_of(inquiry, pct));
    finding->caveat = "The bound supposes that all of this time goes away.";
    finding->figure = "coverage";
    draft->keys[0] =
        key_share(inquiry, pct, is_one ? pp_phrase(inquiry, "in %s", top) : "in such libraries");
    draft->keys[1] = pp_key_bound(inquiry, draft, "if all of that went away");
}

void
pp_rule_libraries_without_source(PpInquiry *inquiry)
{
    Selection found = select_groups(inquiry->breakdown, has_system_overhead(inquiry)
                                                            ? is_own_library_without_source
                                                            : is_library_without_source);
    PpDraft draft = pp_draft("no-source", PP_BASIS_MEASURED, PP_NONE);

    if (found.pct < NOTABLE_PCT || !pp_draft_bound(inquiry, &draft, libraries_pct(&found))) {
        return;
    }
    word_libraries(inquiry, &found, &draft);
    /* Time in a library is usual, and must not head the report if the user's code has far more. */
    if (found.pct < OVERHEAD_PCT || inquiry->breakdown->groups[0].pct >= 2 * found.pct) {
        draft.rank = PP_RANK_DESCRIPTION;
    }
    g_array_append_val(inquiry->drafts, draft);
}

/* How much of the unlisted time may be threads waiting for the largest idle work; or NULL. */
static const char *
waiting_in_unlisted(const PpInquiry *inquiry)
{
    const PpBreakdown *breakdown = inquiry->breakdown;
    const PpDraft *idle = pp_inquiry_find(inquiry, "idle-threads");

    if (idle == NULL || idle->weight < NOTABLE_PCT || !breakdown->thread_times_agree) {
        return NULL;
    }
    return pp_phrase(inquiry, "Threads waiting for %s would account for up to %s of the %s points.",
                     pp_say_group(inquiry->arena, &breakdown->groups[idle->finding.group]),
                     pp_fixed(fmin(idle->weight, floor(10 * breakdown->unlisted_pct) / 10), 1).text,
                     pp_fixed(breakdown->unlisted_pct, 2).text);
}

void
pp_rule_unlisted(PpInquiry *inquiry)
{
    const PpBreakdown *breakdown = inquiry->breakdown;

    if (!(breakdown->unlisted_pct > 50 && breakdown->listed_pct > 0) ||
        pp_inquiry_is_filtered(inquiry)) {
        return;
    }
    PpDraft draft = pp_draft("unlisted", PP_BASIS_MISSING, PP_NONE);
    PpFinding *finding = &draft.finding;
    gboolean has_only_loops = inquiry->run->listing == PP_LISTING_LOOPS;
    const char *waiting = waiting_in_unlisted(inquiry);
    const char *listed =
        pp_phrase(inquiry, "The listed %s cover only %s.", has_only_loops ? "loops" : "functions",
                  pp_phrase_share(inquiry, breakdown->listed_pct, breakdown->listed_time));

    draft.rank = PP_RANK_SECOND;
    finding->title = pp_phrase(inquiry, "%s of %s is not in the table",
                               pp_rough_percent(breakdown->unlisted_pct).text, inquiry->whole);
    finding->text = pp_phrase(
        inquiry, "%s %s%s%s", listed,
        has_only_loops ? "The rest is code outside loops, and loops too small to be listed."
                       : "The rest is in rows that the input leaves out.",
        waiting != NULL ? " " : "", waiting != NULL ? waiting : "");
    finding->action =
        has_only_loops ? "export the functions table as well" : "export the whole table";
    finding->place = pp_phrase(inquiry, "%s of %s is unexplained",
                               pp_percent(breakdown->unlisted_pct).text, inquiry->whole);
    finding->evidence = waiting != NULL ? waiting : listed;
    finding->figure = "coverage";
    g_array_append_val(inquiry->drafts, draft);
}

static gboolean
is_unnamed(const PpBreakdown *breakdown, const PpGroup *group)
{
    return pp_name_is_placeholder(group->short_name) &&
           !is_library_without_source(breakdown, group) &&
           !pp_category_is_overhead(pp_group_category(breakdown, group));
}

void
pp_rule_missing_symbols(PpInquiry *inquiry)
{
    Selection found = select_groups(inquiry->breakdown, is_unnamed);

    if (found.pct < NOTABLE_PCT) {
        return;
    }
    PpDraft draft = pp_draft("no-symbols", PP_BASIS_MISSING, PP_NONE);
    PpFinding *finding = &draft.finding;
    const char *where =
        *found.top_module != '\0' ? pp_phrase(inquiry, " in %s", modules_of(inquiry, &found)) : "";

    draft.weight = found.pct;
    finding->title = pp_phrase(inquiry, "%s of %s is in code without symbols",
                               pp_rough_percent(found.pct).text, inquiry->whole);
    finding->evidence =
        pp_phrase(inquiry, "No function is named for %s.", share_of(inquiry, found.pct));
    finding->text = pp_phrase(inquiry,
                              "The profiler found no function name for %s%s, so this time cannot "
                              "be traced to its source.",
                              share_of(inquiry, found.pct), where);
    finding->action = "profile a build that keeps its symbols";
    finding->place =
        pp_phrase(inquiry, "%s without a name%s", pp_count(found.group_count, "row").text, where);
    finding->figure = "coverage";
    draft.keys[0] = key_share(inquiry, found.pct, "in unnamed code");
    g_array_append_val(inquiry->drafts, draft);
}

static gboolean
is_program_without_lines(const PpBreakdown *breakdown, const PpGroup *group)
{
    return !group->has_source && group->loop_count > 0 && !pp_module_is_library(group->module) &&
           !pp_category_is_overhead(pp_group_category(breakdown, group));
}

void
pp_rule_missing_lines(PpInquiry *inquiry)
{
    Selection found = select_groups(inquiry->breakdown, is_program_without_lines);

    if (found.pct < NOTABLE_PCT) {
        return;
    }
    PpDraft draft = pp_draft("no-source", PP_BASIS_MISSING, PP_NONE);
    PpFinding *finding = &draft.finding;
    const char *modules = modules_of(inquiry, &found);

    finding->title = pp_phrase(inquiry, "the profile has no source lines for %s", modules);
    finding->evidence = pp_phrase(inquiry, "Functions with %s have loops without a file or line.",
                                  share_of(inquiry, found.pct));
    finding->text =
        pp_phrase(inquiry, "%s Debug information adds them, and does not slow the code down.",
                  finding->evidence);
    finding->action = "compile with " PP_CODE("-g") " and profile again";
    finding->place =
        pp_phrase(inquiry, "%s in %s", pp_count(found.loop_count, "loop").text, modules);
    g_array_append_val(inquiry->drafts, draft);
}
