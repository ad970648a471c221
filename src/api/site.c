/* A folder of reports with an index. */
#include "api/site.h"

#include <errno.h>
#include <stdio.h>
#include <sys/stat.h>

#include "analyse/labels.h"
#include "api/errors.h"
#include "api/save.h"

G_DEFINE_AUTOPTR_CLEANUP_FUNC(PpSite, pp_site_free)

/* Ends every page of a site, and tells those that may be replaced from the user's own. */
static const char signature[] = "<!-- perfplate site replaces this file. -->\n";

static gboolean
is_signed(const char *path)
{
    char ending[sizeof signature] = "";
    struct stat status;
    FILE *file = lstat(path, &status) == 0 && S_ISREG(status.st_mode) ? fopen(path, "rbe") : NULL;

    if (file == NULL) {
        return FALSE;
    }
    gboolean is_read = fseek(file, 1 - (long)sizeof ending, SEEK_END) == 0 &&
                       fread(ending, sizeof ending - 1, 1, file) == 1;

    fclose(file);
    return is_read && g_str_equal(ending, signature);
}

static gboolean
check_replaceable(const char *path, GError **error)
{
    struct stat status;

    return lstat(path, &status) != 0 || is_signed(path) ||
           pp_fail_at(error, PP_ERROR_FILE, (PpPlace){ .file = path },
                      "was not written by \"perfplate site\", so it is left as it is; move it, or "
                      "choose another folder");
}

/* Takes over `html`. */
static gboolean
save_page(const PpSite *site, const char *file_name, GString *html, GError **error)
{
    g_autofree char *path = g_build_filename(site->folder, file_name, NULL);
    g_autoptr(GPtrArray) files = pp_files_new();

    pp_files_add(files, path, g_string_free_to_bytes(g_string_append(html, signature)));
    return check_replaceable(path, error) && pp_files_save(files, error);
}

/* What would fail for every input is said once, before anything is written. */
static gboolean
prepare(PpSite *site, GError **error)
{
    const PpOptions *options = site->options;
    g_autofree char *index = g_build_filename(site->folder, "index.html", NULL);

    if (options->labels->len > site->entries->len) {
        return pp_fail(error, PP_ERROR_USAGE, "%s for %s; give --label at most once per input",
                       pp_count(options->labels->len, "label").text,
                       pp_count(site->entries->len, "input").text);
    }
    site->theme = pp_theme_load(options->theme != NULL ? options->theme : "light", error);
    if (site->theme == NULL) {
        return FALSE;
    }
    g_autoptr(PpTemplate) template =
        pp_template_load(options->template_name != NULL ? options->template_name : "report", error);

    if (template == NULL || !check_replaceable(index, error)) {
        return FALSE;
    }
    return g_mkdir_with_parents(site->folder, 0777) == 0 ||
           pp_fail_at(error, PP_ERROR_FILE, (PpPlace){ .file = site->folder },
                      "cannot be made a folder: %s; choose another", g_strerror(errno));
}

static void
clear_entry(gpointer data)
{
    PpSiteEntry *entry = data;

    g_free(entry->path);
    g_free(entry->name);
    g_free(entry->file_name);
    g_free(entry->headline);
    g_free(entry->hottest);
    g_free(entry->compiler);
    g_free(entry->date);
}

PpSite *
pp_site_new(const char *folder, const char *const *inputs, const PpOptions *options,
            PpError **error)
{
    g_autoptr(PpSite) site = g_new0(PpSite, 1);
    GError *cause = NULL;

    site->folder = g_strdup(folder);
    site->options = pp_options_copy(options);
    site->rename_counts = g_new0(gint, site->options->renames->len);
    site->entries = g_array_new(FALSE, FALSE, sizeof(PpSiteEntry));
    g_array_set_clear_func(site->entries, clear_entry);
    for (; *inputs != NULL; inputs++) {
        PpSiteEntry entry = {
            .path = g_strdup(*inputs), .seconds = NAN, .hottest_pct = NAN, .threads = NAN
        };

        g_array_append_val(site->entries, entry);
    }
    pp_site_name_entries(site->entries, site->options);
    prepare(site, &cause);
    return pp_hand_over(cause, error) ? g_steal_pointer(&site) : NULL;
}

void
pp_site_free(PpSite *site)
{
    if (site == NULL) {
        return;
    }
    g_array_unref(site->entries);
    pp_theme_free(site->theme);
    pp_options_free(site->options);
    g_free(site->rename_counts);
    g_free(site->folder);
    g_free(site->warning);
    g_free(site);
}

/* Applies labels and renames, which need not suit every input, and returns the options left. */
static PpOptions *
adapt_options(PpSite *site, guint index, PpProfile *profile)
{
    PpOptions *options = pp_options_copy(site->options);

    if (profile->runs->len == 1) {
        g_clear_pointer(&options->baseline, g_free);
    }
    if (profile->runs->len == 1 && index < options->labels->len) {
        pp_profile_run(profile, 0)->label =
            pp_profile_intern(profile, options->labels->pdata[index]);
        pp_profile_run(profile, 0)->label_is_stated = TRUE;
    }
    pp_label_runs(profile);
    for (guint i = 0; i < options->renames->len; i++) {
        if (pp_apply_rename(profile, options->renames->pdata[i], NULL)) {
            g_atomic_int_inc(&site->rename_counts[i]);
        }
    }
    g_ptr_array_set_size(options->labels, 0);
    g_ptr_array_set_size(options->renames, 0);
    g_clear_pointer(&options->title, g_free);
    return options;
}

static gboolean
write_page(PpSite *site, guint index, PpProfile *profile, GError **error)
{
    PpSiteEntry *entry = pp_site_entry(site->entries, index);
    g_autoptr(PpOptions) options = adapt_options(site, index, profile);
    PpError *cause = NULL;
    g_autoptr(PpReport) report = pp_report_new(profile, options, &cause);
    size_t size = 0;
    g_autofree char *page = report != NULL ? pp_report_render(report, "html", &size, &cause) : NULL;

    if (page == NULL) {
        pp_fail_at(error, PP_ERROR_NO_DATA, (PpPlace){ .file = entry->path }, "%s",
                   pp_error_message(cause));
        pp_error_free(cause);
        return FALSE;
    }
    if (!save_page(site, entry->file_name, g_string_new_len(page, (gssize)size), error)) {
        return FALSE;
    }
    pp_site_entry_describe(entry, report->analysis);
    return TRUE;
}

bool
pp_site_write_page(PpSite *site, unsigned index, PpError **error)
{
    g_return_val_if_fail(index < site->entries->len, false);

    g_autoptr(PpProfile) profile = pp_profile_new();
    GError *cause = NULL;

    if (!pp_profile_read(profile, pp_site_entry(site->entries, index)->path, site->options,
                         error)) {
        return false;
    }
    write_page(site, index, profile, &cause);
    return pp_hand_over(cause, error);
}

/* They may show what the options of this site hide. */
static char *
warn_of_earlier_pages(const PpSite *site)
{
    g_autoptr(GHashTable) linked = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GDir) folder = g_dir_open(site->folder, 0, NULL);
    gsize count = 0;

    g_hash_table_add(linked, (gpointer) "index.html");
    for (guint i = 0; i < site->entries->len; i++) {
        if (pp_site_entry(site->entries, i)->is_published) {
            g_hash_table_add(linked, pp_site_entry(site->entries, i)->file_name);
        }
    }
    for (const char *name; folder != NULL && (name = g_dir_read_name(folder)) != NULL;) {
        g_autofree char *path = g_build_filename(site->folder, name, NULL);

        count += !g_hash_table_contains(linked, name) && is_signed(path);
    }
    return count == 0 ? NULL
                      : g_strdup_printf("%s still holds %s that the index no longer lists; write "
                                        "to an empty folder to publish only these inputs",
                                        site->folder, pp_count(count, "earlier page").text);
}

static gboolean
check_renames(const PpSite *site, GError **error)
{
    for (guint i = 0; i < site->options->renames->len; i++) {
        if (site->rename_counts[i] == 0) {
            return pp_fail(error, PP_ERROR_USAGE,
                           "--rename %s changed nothing in any input; give a short name, module or "
                           "label as a report shows it",
                           (const char *)site->options->renames->pdata[i]);
        }
    }
    return TRUE;
}

bool
pp_site_write_index(PpSite *site, PpError **error)
{
    GError *cause = NULL;

    if (save_page(site, "index.html", pp_site_render_index(site), &cause)) {
        g_free(site->warning);
        site->warning = warn_of_earlier_pages(site);
        check_renames(site, &cause);
    }
    return pp_hand_over(cause, error);
}

const char *
pp_site_warning(const PpSite *site)
{
    return site->warning;
}
