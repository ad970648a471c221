#include "profile/redact.h"

#include <string.h>

#include "profile/paths.h"
#include "profile/texts.h"

typedef struct {
    const char *text;
    guint path_count;
} Redacted;

typedef struct {
    PpProfile *profile;
    PpInput *input;
    /* Texts repeat from row to row, so each is looked at once: text -> Redacted, or NULL. */
    GHashTable *seen[PP_TEXT_ROLE_COUNT];
    /* The current run's modules and files that are paths, in the order met. */
    GPtrArray *places[PP_TEXT_ROLE_COUNT];
    GHashTable *endings[PP_TEXT_ROLE_COUNT];
} Redactor;

/* A function's name keeps its file's, which tells apart "(lambda at /src/a.cpp:3:1)" and its like.
 */
static Redacted *
without_paths(PpProfile *profile, const char *text, PpTextRole role)
{
    gsize length = 0;
    const char *path = pp_path_find(text, &length);

    if (path == NULL) {
        return NULL;
    }
    g_autoptr(GString) kept = g_string_new(NULL);
    Redacted *redacted = g_new0(Redacted, 1);

    for (; path != NULL; path = pp_path_find(text, &length)) {
        g_autofree char *whole = g_strndup(path, length);
        g_autofree char *last_name = pp_path_last_name(whole);
        gboolean names_file = role == PP_TEXT_FUNCTION && !g_str_has_suffix(last_name, "...");

        g_string_append_len(kept, text, path - text);
        g_string_append(kept, names_file ? last_name : PP_PATH_MARK);
        text = path + length;
        redacted->path_count++;
    }
    redacted->text = pp_profile_intern(profile, g_string_append(kept, text)->str);
    return redacted;
}

/* A look-up in a small table is quicker than a look at each of a million texts. */
static gboolean
may_hold_path(const Redactor *redactor, const char *text)
{
    return g_hash_table_contains(redactor->profile->with_slash, text);
}

static const char *
redact_text(Redactor *redactor, const char *text, PpTextRole role)
{
    gpointer found = NULL;

    if (!may_hold_path(redactor, text)) {
        return text;
    }
    if (!g_hash_table_lookup_extended(redactor->seen[role], text, NULL, &found)) {
        found = without_paths(redactor->profile, text, role);
        g_hash_table_insert(redactor->seen[role], (gpointer)text, found);
    }
    const Redacted *redacted = found;

    if (redacted == NULL) {
        return text;
    }
    redactor->input->redacted_paths += redacted->path_count;
    return redacted->text;
}

static gboolean
is_place(PpTextRole role)
{
    return role == PP_TEXT_MODULE || role == PP_TEXT_FILE;
}

static const char *
gather_place(const char *text, PpTextRole role, gpointer data)
{
    Redactor *redactor = data;

    if (is_place(role) && may_hold_path(redactor, text) &&
        !g_hash_table_contains(redactor->endings[role], text)) {
        g_hash_table_add(redactor->endings[role], (gpointer)text);
        g_ptr_array_add(redactor->places[role], (gpointer)text);
    }
    return text;
}

/* Maps each of the distinct `names` to a distinct name without a path. */
static void
shorten_places(Redactor *redactor, const GPtrArray *names, GHashTable *shortened)
{
    g_autoptr(GHashTable) taken = g_hash_table_new(NULL, NULL);
    g_autoptr(GPtrArray) paths = g_ptr_array_new();

    for (guint i = 0; i < names->len; i++) {
        char *name = names->pdata[i];

        if (pp_path_is_outside(name)) {
            g_ptr_array_add(paths, name);
        } else {
            const char *kept = redact_text(redactor, name, PP_TEXT_FUNCTION);

            g_hash_table_insert(shortened, name,
                                (gpointer)pp_profile_unused_name(redactor->profile, taken, kept));
        }
    }
    g_auto(GStrv) endings = pp_path_endings((const char *const *)paths->pdata, paths->len);

    /* A table may give one file by its name in one cell and by its path in another, so an ending
     * may equal a plain name, but not another ending. */
    g_hash_table_remove_all(taken);
    for (guint i = 0; i < paths->len; i++) {
        const char *ending = redact_text(redactor, pp_profile_intern(redactor->profile, endings[i]),
                                         PP_TEXT_FUNCTION);

        g_hash_table_insert(shortened, paths->pdata[i],
                            (gpointer)pp_profile_unused_name(redactor->profile, taken, ending));
    }
    redactor->input->redacted_paths += paths->len;
}

static const char *
replace_text(const char *text, PpTextRole role, gpointer data)
{
    Redactor *redactor = data;

    if (!may_hold_path(redactor, text)) {
        return text;
    }
    return is_place(role) ? g_hash_table_lookup(redactor->endings[role], text)
                          : redact_text(redactor, text, role);
}

/* Endings are chosen run by run, so that two checkouts of a program get the same file names. */
static void
redact_run(Redactor *redactor, PpRun *run)
{
    pp_run_rewrite_texts(run, gather_place, redactor);
    for (PpTextRole role = 0; role < PP_TEXT_ROLE_COUNT; role++) {
        shorten_places(redactor, redactor->places[role], redactor->endings[role]);
    }
    pp_run_rewrite_texts(run, replace_text, redactor);
    for (PpTextRole role = 0; role < PP_TEXT_ROLE_COUNT; role++) {
        g_ptr_array_set_size(redactor->places[role], 0);
        g_hash_table_remove_all(redactor->endings[role]);
    }
}

static void
redact_labels(Redactor *redactor, const GPtrArray *runs)
{
    g_autoptr(GPtrArray) labels = g_ptr_array_new();
    g_autoptr(GHashTable) shortened = g_hash_table_new(NULL, NULL);

    for (guint i = 0; i < runs->len; i++) {
        const PpRun *run = runs->pdata[i];

        if (run->label != NULL && g_hash_table_add(shortened, (gpointer)run->label)) {
            g_ptr_array_add(labels, (gpointer)run->label);
        }
    }
    shorten_places(redactor, labels, shortened);
    for (guint i = 0; i < runs->len; i++) {
        PpRun *run = runs->pdata[i];

        run->label = g_hash_table_lookup(shortened, run->label);
    }
}

static void
redact_input(Redactor *redactor)
{
    PpInput *input = redactor->input;

    if (input->name != NULL && pp_path_is_outside(input->name)) {
        g_autofree char *name = pp_path_last_name(input->name);

        input->name = pp_profile_intern(redactor->profile, name);
    }
    input->format = redact_text(redactor, input->format, PP_TEXT_OTHER);
    for (guint i = 0; i < input->notes->len; i++) {
        input->notes->pdata[i] =
            (gpointer)redact_text(redactor, input->notes->pdata[i], PP_TEXT_OTHER);
    }
}

void
pp_profile_redact(PpProfile *profile, guint input)
{
    Redactor redactor = { .profile = profile, .input = pp_profile_input(profile, input) };
    g_autoptr(GPtrArray) runs = g_ptr_array_new();

    for (PpTextRole role = 0; role < PP_TEXT_ROLE_COUNT; role++) {
        redactor.seen[role] = g_hash_table_new_full(NULL, NULL, NULL, g_free);
        redactor.places[role] = g_ptr_array_new();
        redactor.endings[role] = g_hash_table_new(NULL, NULL);
    }
    for (guint i = 0; i < profile->runs->len; i++) {
        if (pp_profile_run(profile, i)->input == input) {
            g_ptr_array_add(runs, pp_profile_run(profile, i));
            redact_run(&redactor, pp_profile_run(profile, i));
        }
    }
    redact_labels(&redactor, runs);
    redact_input(&redactor);
    for (PpTextRole role = 0; role < PP_TEXT_ROLE_COUNT; role++) {
        g_hash_table_unref(redactor.seen[role]);
        g_ptr_array_unref(redactor.places[role]);
        g_hash_table_unref(redactor.endings[role]);
    }
}
