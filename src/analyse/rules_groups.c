/* Findings that only describe where the time goes. */
#include <string.h>

#include "analyse/categories.h"

#include "analyse/names.h"
#include "analyse/rules.h"
#include "analyse/runtime.h"

#define DOMINANT_PCT 15
#define MOST_GROUPS 3
#define LONGEST_KEY_NAME 20

static gboolean
is_profilers_own(const PpGroup *group)
{
    static const char *const names[] = { "mcount", "mcount_internal", "mcount_private", "moncount",
                                         NULL };

    return g_strv_contains(names, group->short_name + strspn(group->short_name, "_"));
}

/* NULL where the time is not the user's to save. */
static const char *
action_on(const PpInquiry *inquiry, const PpGroup *group)
{
    const char *name = pp_say_group(inquiry->arena, group);

    if (!pp_group_name_is_trusted(group) || is_profilers_own(group) ||
        pp_category_is_overhead(pp_group_category(inquiry->breakdown, group))) {
        return NULL;
    }
    if (pp_module_is_library(group->module) && pp_module_is_system(group->module)) {
        return pp_phrase(inquiry, "call %s less", name);
    }
    return pp_phrase(
        inquiry,
        pp_name_is_main(group->short_name) ? "speed up %s" : "speed up %s, or call it less", name);
}

/* ", and the top three together 68%", where that says more than the first one does. */
static const char *
top_groups_share(const PpInquiry *inquiry)
{
    const PpBreakdown *breakdown = inquiry->breakdown;
    double pct = 0;

    if (breakdown->kept_group_count <= MOST_GROUPS || breakdown->groups[0].pct >= 50 ||
        pp_inquiry_is_filtered(inquiry)) {
        return "";
    }
    for (guint i = 0; i < MOST_GROUPS; i++) {
        if (!pp_group_name_is_trusted(&breakdown->groups[i])) {
            return "";
        }
        pct += pp_or(breakdown->groups[i].pct, 0);
    }
    return pct < 50
               ? ""
               : pp_phrase(inquiry, ", and the top three together %s", pp_rough_percent(pct).text);
}

static const char *
hottest_loop_of(const PpInquiry *inquiry, const PpGroup *group)
{
    double pct = group->loop_count > 0 ? inquiry->breakdown->loops[group->loops[0]].pct : 0;

    if (!(pct >= group->pct / 20)) {
        return NULL;
    }
    return pp_phrase(inquiry, "%s, with %s", pp_phrase_loops(inquiry, group->loops, 1),
                     pp_percent(pct).text);
}

static const char *
describe_group(const PpInquiry *inquiry, guint index)
{
    const PpBreakdown *breakdown = inquiry->breakdown;
    const PpGroup *group = &breakdown->groups[index];
    const PpGroup *next = group + 1;
    gboolean has_only_loops = inquiry->run->listing == PP_LISTING_LOOPS;
    const char *loop = hottest_loop_of(inquiry, group);
    const char *share = pp_phrase_share(inquiry, group->pct, group->time);
    const char *opening =
        group->function_count > 1
            ? pp_phrase(inquiry, "Its %s rows add up to", pp_fixed(group->function_count, 0).text)
            : "It has";
    const char *text =
        has_only_loops
            ? pp_phrase(inquiry, "Its listed loops have %s.", share)
            : pp_phrase(inquiry, "%s %s, without the functions that it calls.", opening, share);

    if (loop != NULL) {
        return pp_phrase(inquiry, "%s The hottest of its loops is %s.", text, loop);
    }
    if (index == 0 && breakdown->kept_group_count > 1 && next->pct > 0 &&
        pp_group_name_is_trusted(next)) {
        return pp_phrase(inquiry, "%s Next comes %s, with %s.", text,
                         pp_say_group(inquiry->arena, next), pp_percent(next->pct).text);
    }
    return text;
}

static const char *
title_of_group(const PpInquiry *inquiry, guint index)
{
    const PpGroup *group = &inquiry->breakdown->groups[index];
    const char *name = pp_say_group(inquiry->arena, group);
    PpNumeral share = pp_rough_percent(fmin(group->pct, 100));

    if (inquiry->run->listing == PP_LISTING_LOOPS) {
        return pp_phrase(inquiry, "the loops of %s take %s of %s", name, share.text,
                         inquiry->whole);
    }
    if (is_profilers_own(group)) {
        return pp_phrase(inquiry, "%s, which is the profiler's own cost, takes %s of %s", name,
                         share.text, inquiry->whole);
    }
    if (index == 0 && group->pct < DOMINANT_PCT && !pp_inquiry_is_filtered(inquiry) &&
        inquiry->breakdown->unlisted_pct < 50) {
        return pp_phrase(inquiry, "no function dominates: the hottest, %s, takes %s of %s", name,
                         share.text, inquiry->whole);
    }
    return pp_phrase(inquiry, "%s takes %s of %s%s", name, share.text, inquiry->whole,
                     index == 0 ? top_groups_share(inquiry) : "");
}

/* Gives the draft an action and a bound, unless an earlier draft has a better thing to do. */
static void
bound_group(const PpInquiry *inquiry, PpDraft *draft)
{
    PpFinding *finding = &draft->finding;
    const PpGroup *group = &inquiry->breakdown->groups[finding->group];
    const char *action = action_on(inquiry, group);
    double pct = pp_removable_pct(inquiry->breakdown, group->pct, group->slowest_time);
    PpDraft bounded = *draft;

    if (action == NULL || pp_inquiry_acts_on(inquiry, finding->group) ||
        !pp_draft_bound(inquiry, &bounded, pct)) {
        return;
    }
    *draft = bounded;
    finding->action = action;
    if (pct < group->pct) {
        finding->evidence =
            pp_phrase(inquiry, "%s of %s; %s on its slowest thread.", pp_percent(group->pct).text,
                      inquiry->whole, pp_phrase_time(inquiry, group->slowest_time));
    } else if (group->time > 0) {
        finding->saved_time = group->time;
    }
    if (!isnan(finding->speedup)) {
        finding->caveat = "The bound is the gain if it took no time at all.";
        finding->evidence = pp_phrase(inquiry, "%s The bound supposes that all of it goes away.",
                                      finding->evidence);
    }
}

static void
draft_group(PpInquiry *inquiry, guint index)
{
    const PpGroup *group = &inquiry->breakdown->groups[index];
    PpDraft draft = pp_draft(group->pct >= DOMINANT_PCT ? "dominant-group" : "hottest-group",
                             PP_BASIS_DESCRIPTION, index);
    PpFinding *finding = &draft.finding;
    const char *name = pp_say_group(inquiry->arena, group);
    const char *loop = hottest_loop_of(inquiry, group);

    finding->title = title_of_group(inquiry, index);
    finding->text = describe_group(inquiry, index);
    finding->evidence =
        pp_phrase(inquiry, "%s.", pp_phrase_share(inquiry, group->pct, group->time));
    finding->place = loop;
    if (loop == NULL && pp_module_is_library(group->module)) {
        finding->place =
            pp_phrase(inquiry, "part of %s", pp_say_module(inquiry->arena, group->module));
    }
    finding->figure = "coverage";
    draft.keys[0] = (PpKeyFigure){ pp_phrase(inquiry, "%s", pp_percent(group->pct).text),
                                   index == 0 && !pp_inquiry_is_filtered(inquiry) &&
                                           strlen(group->label) > LONGEST_KEY_NAME
                                       ? "in the hottest function"
                                       : pp_phrase(inquiry, "in %s", name),
                                   TRUE };
    bound_group(inquiry, &draft);
    draft.weight = group->pct;
    g_array_append_val(inquiry->drafts, draft);
}

static void
draft_empty_run(PpInquiry *inquiry)
{
    const PpBreakdown *breakdown = inquiry->breakdown;
    PpDraft draft = pp_draft("no-time", PP_BASIS_MISSING, PP_NONE);
    gboolean is_filtered = pp_inquiry_is_filtered(inquiry);
    gboolean is_zero = breakdown->kept_group_count > 0 &&
                       (breakdown->groups[0].pct == 0 || breakdown->groups[0].time == 0);

    draft.finding.title = is_filtered ? "no time was measured in the selected functions"
                                      : "no time was measured in any listed function";
    draft.finding.text = is_zero ? "Every row is at zero, so nothing can be ranked."
                                 : "No row states a time or a share, so nothing can be ranked.";
    draft.finding.evidence = draft.finding.text;
    draft.finding.action = is_zero && !is_filtered ? "profile a longer run" : NULL;
    g_array_append_val(inquiry->drafts, draft);
}

/* Without a total, a time is all that can be said. */
static void
draft_time_without_share(PpInquiry *inquiry)
{
    const PpGroup *group = &inquiry->breakdown->groups[0];
    PpDraft draft = pp_draft("hottest-group", PP_BASIS_DESCRIPTION, 0);

    draft.finding.title =
        pp_phrase(inquiry, "%s has most of the listed time, with %s",
                  pp_say_group(inquiry->arena, group), pp_phrase_time(inquiry, group->time));
    draft.finding.text = draft.finding.evidence = "The input gives it no share of the run.";
    g_array_append_val(inquiry->drafts, draft);
}

void
pp_rule_hottest_groups(PpInquiry *inquiry)
{
    const PpBreakdown *breakdown = inquiry->breakdown;
    const PpGroup *groups = breakdown->groups;
    guint drafted = 0;

    for (guint i = 0; i < MIN(breakdown->kept_group_count, MOST_GROUPS) && groups[i].pct > 0; i++) {
        /* The rules on modules speak for a name that may be wrong. */
        if (pp_group_name_is_trusted(&groups[i]) &&
            (groups[i].pct >= DOMINANT_PCT || (i == 0 && !pp_inquiry_acts_on(inquiry, 0)))) {
            draft_group(inquiry, i);
            drafted++;
        }
    }
    for (guint i = 0; i < inquiry->drafts->len; i++) {
        drafted += g_array_index(inquiry->drafts, PpDraft, i).rank < PP_RANK_SECOND;
    }
    if (drafted > 0) {
        return;
    }
    if (breakdown->kept_group_count > 0 && groups[0].pct > 0) {
        draft_group(inquiry, 0);
    } else if (breakdown->kept_group_count > 0 && groups[0].time > 0) {
        draft_time_without_share(inquiry);
    } else {
        draft_empty_run(inquiry);
    }
}

void
pp_rule_hidden_by_clones(PpInquiry *inquiry)
{
    const PpBreakdown *breakdown = inquiry->breakdown;
    const PpGroup *top = &breakdown->groups[0];
    const PpGroup *rival = top;

    if (breakdown->kept_group_count < 2 || inquiry->run->listing == PP_LISTING_LOOPS ||
        !pp_group_name_is_trusted(top)) {
        return;
    }
    for (guint i = 1; i < breakdown->kept_group_count; i++) {
        const PpGroup *group = &breakdown->groups[i];

        if (breakdown->functions[group->functions[0]].pct >
            breakdown->functions[rival->functions[0]].pct) {
            rival = group;
        }
    }
    if (rival == top) {
        return;
    }
    PpDraft draft = pp_draft("hidden-by-clones", PP_BASIS_DESCRIPTION, 0);
    PpFinding *finding = &draft.finding;
    PpNumeral rows = pp_count(top->function_count, "row");

    draft.weight = top->pct;
    finding->title =
        pp_phrase(inquiry, "the input hides its hottest function, %s, by splitting it into %s",
                  pp_say_group(inquiry->arena, top), rows.text);
    finding->evidence = pp_phrase(
        inquiry, "None of its %s is above %s, but they add up to %s.", rows.text,
        pp_percent(breakdown->functions[top->functions[0]].pct).text, pp_percent(top->pct).text);
    finding->text = pp_phrase(inquiry, "%s The top row, with %s, belongs to %s.", finding->evidence,
                              pp_percent(breakdown->functions[rival->functions[0]].pct).text,
                              pp_say_group(inquiry->arena, rival));
    finding->figure = "coverage";
    g_array_append_val(inquiry->drafts, draft);
}
