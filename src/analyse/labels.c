#include "analyse/labels.h"

#include <string.h>

#include "analyse/flags.h"
#include "base/arena.h"
#include "base/number.h"
#include "base/rich.h"
#include "profile/paths.h"
#include "profile/texts.h"

#define MAX_LABEL_CHARACTERS 40
#define MAX_FLAGS_BYTES 28
#define NAME_SEPARATORS "-_./\\ "

typedef struct {
    const PpProfile *profile;
    PpArena *arena;
    char **names;                 /* per input */
    const char *const *own_flags; /* per run */
    gboolean has_several_programs;
    gsize name_prefix, name_suffix; /* the bytes that all inputs' names share */
} Labeller;

/* One respect in which runs may differ. Returns NULL where it is not known or too long to say. */
typedef const char *(*Trait)(const Labeller *labeller, guint run);

static const PpRun *
run_at(const Labeller *labeller, guint run)
{
    return pp_profile_run(labeller->profile, run);
}

static const char *
compiler_version(const Labeller *labeller, guint run)
{
    return run_at(labeller, run)->facts[PP_FACT_COMPILER];
}

static const char *
compiler_name(const Labeller *labeller, guint run)
{
    const char *compiler = compiler_version(labeller, run);
    const char *version = compiler == NULL ? NULL : strrchr(compiler, ' ');

    if (version == NULL || !g_ascii_isdigit(version[1])) {
        return compiler;
    }
    return pp_arena_copy(labeller->arena, compiler, version - compiler);
}

/* A count would pass different programs off as one that is scaled. */
static const char *
count_of(const Labeller *labeller, guint count, const char *noun)
{
    return count == 0 || labeller->has_several_programs
               ? NULL
               : pp_arena_copy(labeller->arena, pp_count(count, noun).text, -1);
}

static const char *
thread_count(const Labeller *labeller, guint run)
{
    return count_of(labeller, run_at(labeller, run)->threads, "thread");
}

static const char *
rank_count(const Labeller *labeller, guint run)
{
    return count_of(labeller, run_at(labeller, run)->processes, "rank");
}

static const char *
own_flags(const Labeller *labeller, guint run)
{
    const char *flags = labeller->own_flags[run];

    return flags != NULL && *flags != '\0' && strlen(flags) <= MAX_FLAGS_BYTES ? flags : NULL;
}

static const char *
program_name(const Labeller *labeller, guint run)
{
    return run_at(labeller, run)->facts[PP_FACT_APPLICATION];
}

static const char *
default_label(const Labeller *labeller, guint run)
{
    return run_at(labeller, run)->label;
}

static void
survey_runs(Labeller *labeller)
{
    guint count = labeller->profile->runs->len;
    g_autofree const char **flags = g_new(const char *, count);

    for (guint run = 0; run < count; run++) {
        flags[run] = run_at(labeller, run)->facts[PP_FACT_FLAGS];
        labeller->has_several_programs |= program_name(labeller, run) != program_name(labeller, 0);
    }
    /* The optimisation level stays, so that "-O3" can stand against "-O3 -flto". */
    labeller->own_flags = pp_unshared_flags(labeller->arena, flags, count, "-O");
}

static gboolean
is_name_separator(char c)
{
    return c != '\0' && strchr(NAME_SEPARATORS, c) != NULL;
}

/* Whether every name keeps more than a bare number between the shared prefix and suffix. */
static gboolean
leaves_words(const Labeller *labeller)
{
    for (guint i = 0; i < labeller->profile->inputs->len; i++) {
        const char *name = labeller->names[i];
        gsize end = strlen(name) - labeller->name_suffix;

        if (labeller->name_prefix +
                strspn(name + labeller->name_prefix, "0123456789" NAME_SEPARATORS) >=
            end) {
            return FALSE;
        }
    }
    return TRUE;
}

static void
find_shared_words(Labeller *labeller)
{
    const char *first = labeller->names[0];
    gsize length = strlen(first);
    gsize prefix = length;
    gsize suffix = length;

    for (guint i = 1; i < labeller->profile->inputs->len; i++) {
        const char *name = labeller->names[i];
        gsize size = strlen(name);
        gsize head = 0;
        gsize tail = 0;

        while (head < prefix && name[head] == first[head]) {
            head++;
        }
        while (tail < MIN(suffix, size) && name[size - 1 - tail] == first[length - 1 - tail]) {
            tail++;
        }
        prefix = head;
        suffix = tail;
    }
    while (suffix > 0 && !is_name_separator(first[length - suffix])) {
        suffix--;
    }
    labeller->name_suffix = suffix;
    labeller->name_prefix = prefix;
    while (labeller->name_prefix > 0 &&
           !(is_name_separator(first[labeller->name_prefix - 1]) && leaves_words(labeller))) {
        labeller->name_prefix--;
    }
}

static const char *
differing_name(const Labeller *labeller, guint run)
{
    const char *name = labeller->names[run_at(labeller, run)->input];
    gsize length = strlen(name) - labeller->name_suffix - labeller->name_prefix;

    return length == 0
               ? NULL
               : pp_arena_copy(labeller->arena, name + labeller->name_prefix, (gssize)length);
}

/* Most telling first. */
static const Trait traits[] = {
    compiler_name, compiler_version, rank_count,   thread_count,
    own_flags,     differing_name,   program_name, default_label,
};

static guint
count_distinct(const char *const *labels, guint count)
{
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);

    for (guint i = 0; i < count; i++) {
        if (labels[i][0] != '\0') {
            g_hash_table_add(seen, (gpointer)labels[i]);
        }
    }
    return g_hash_table_size(seen);
}

/* The labels with a trait added to the open ones, or NULL if one of those runs lacks it. */
static const char **
with_trait(const Labeller *labeller, const char *const *labels, const gboolean *is_open,
           Trait trait)
{
    guint count = labeller->profile->runs->len;
    const char **longer = pp_arena_new0(labeller->arena, const char *, count);

    for (guint i = 0; i < count; i++) {
        const char *word = is_open[i] ? trait(labeller, i) : labels[i];

        if (word == NULL) {
            return NULL;
        }
        /* "GCC" gives way to "GCC 14.2". */
        longer[i] = g_str_has_prefix(word, labels[i])
                        ? word
                        : pp_arena_printf(labeller->arena, "%s %s", labels[i], word);
    }
    return longer;
}

/* One trait that tells all runs apart is best. Failing that, each trait that helps is added. */
static const char **
tell_apart(const Labeller *labeller, const char **labels, const gboolean *is_open)
{
    guint count = labeller->profile->runs->len;
    const char **combined = labels;

    for (gsize i = 0; i < G_N_ELEMENTS(traits) && count_distinct(combined, count) < count; i++) {
        const char **alone = with_trait(labeller, labels, is_open, traits[i]);

        if (alone == NULL) {
            continue;
        }
        if (count_distinct(alone, count) == count) {
            return alone;
        }
        const char **longer = with_trait(labeller, combined, is_open, traits[i]);

        if (count_distinct(longer, count) > MAX(count_distinct(combined, count), 1)) {
            combined = longer;
        }
    }
    return combined;
}

static gboolean
needs_label(const PpProfile *profile, const PpRun *run)
{
    for (guint i = 0; i < profile->runs->len; i++) {
        const PpRun *other = pp_profile_run(profile, i);

        if (other != run && other->label_is_stated && other->label == run->label) {
            return TRUE;
        }
    }
    return !run->label_is_stated;
}

static void
assign_labels(PpProfile *profile, const char *const *labels, const gboolean *is_open)
{
    g_autoptr(GHashTable) taken = g_hash_table_new(NULL, NULL);

    for (guint i = 0; i < profile->runs->len; i++) {
        if (!is_open[i]) {
            pp_profile_unused_name(profile, taken, labels[i]);
        }
    }
    for (guint i = 0; i < profile->runs->len; i++) {
        PpRun *run = pp_profile_run(profile, i);

        if (is_open[i]) {
            const char *label = labels[i][0] != '\0' ? labels[i] : run->label;
            g_autofree char *fitting =
                pp_text_shorten(label != NULL ? label : "run", MAX_LABEL_CHARACTERS);

            run->label = pp_profile_unused_name(profile, taken, fitting);
            run->label_is_stated = TRUE;
        }
    }
}

/* Stored profiles keep their originals' names, which may be equal; their own paths then differ. */
static char **
name_inputs(const PpProfile *profile)
{
    guint count = profile->inputs->len;
    g_autofree const char **names = g_new0(const char *, count + 1);

    for (guint i = 0; i < count; i++) {
        names[i] = pp_profile_input(profile, i)->name;
    }
    if (count_distinct(names, count) == count) {
        return g_strdupv((char **)names);
    }
    for (guint i = 0; i < count; i++) {
        const GPtrArray *paths = pp_profile_input(profile, i)->paths;

        names[i] = paths != NULL ? paths->pdata[0] : names[i];
    }
    return pp_path_endings(names, count);
}

void
pp_label_runs(PpProfile *profile)
{
    guint count = profile->runs->len;

    if (count < 2) {
        return;
    }
    g_autoptr(PpArena) arena = pp_arena_new();
    g_auto(GStrv) names = name_inputs(profile);
    Labeller labeller = { .profile = profile, .arena = arena, .names = names };
    const char **labels = pp_arena_new0(arena, const char *, count);
    gboolean *is_open = pp_arena_new0(arena, gboolean, count);

    for (guint i = 0; i < count; i++) {
        const PpRun *run = pp_profile_run(profile, i);

        is_open[i] = needs_label(profile, run);
        labels[i] = run->label_is_stated ? run->label : "";
    }
    survey_runs(&labeller);
    find_shared_words(&labeller);
    assign_labels(profile, tell_apart(&labeller, labels, is_open), is_open);
}

PpWorkers
pp_label_workers(const char *label)
{
    static const char *const endings[] = { " thread", " threads", " rank", " ranks", NULL };
    gsize length = strspn(label, "0123456789,");
    guint count = 0;

    if (length > strlen("9,999,999") || !g_strv_contains(endings, label + length)) {
        return (PpWorkers){ 0 };
    }
    for (gsize i = 0; i < length; i++) {
        count = label[i] == ',' ? count : 10 * count + (guint)g_ascii_digit_value(label[i]);
    }
    return (PpWorkers){ count, label[length + 1] == 't' ? "thread" : "rank" };
}
