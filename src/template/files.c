#include "template/files.h"

#include <errno.h>
#include <libxml/relaxng.h>
#include <stdlib.h>

#include "base/assets.h"
#include "base/confined.h"
#include "base/limits.h"
#include "template/program.h"

enum {
    DEEPEST_NESTING = 200
};

static const struct {
    const char *name, *summary;
} builtins[] = {
    { "report", "the finding, what to fix, and the figures and tables that the data allows" },
    { "ticket", "one page to attach to an issue" },
    { "slides", "a 16:9 deck, with one finding and one figure a slide" },
    { "full", "every row of every table" },
    { "figure", "one figure, cropped to its content" },
};

const char *
pp_template_builtin_name(guint index)
{
    return index < G_N_ELEMENTS(builtins) ? builtins[index].name : NULL;
}

const char *
pp_template_builtin_summary(guint index)
{
    return index < G_N_ELEMENTS(builtins) ? builtins[index].summary : NULL;
}

static const PpAsset *
find_asset(const char *folder, const char *name)
{
    g_autofree char *path = g_strconcat(folder, name, ".xml", NULL);

    return strchr(name, '/') == NULL ? pp_asset_find(path) : NULL;
}

static gboolean
refuse_builtin(const char *name, const char *cause, GError **error)
{
    GPtrArray *names = g_ptr_array_new();

    for (gsize i = 0; i < G_N_ELEMENTS(builtins); i++) {
        g_ptr_array_add(names, (gpointer)builtins[i].name);
    }
    return pp_fail_unknown(error, (PpPlace){ 0 }, name, names, "\"%s\" is %s", name, cause);
}

const char *
pp_template_builtin_text(const char *name, GError **error)
{
    const PpAsset *asset = g_str_equal(name, "schema") ? pp_asset_find("templates/template.rng")
                                                       : find_asset("templates/", name);

    asset = asset != NULL ? asset : find_asset("templates/parts/", name);
    if (asset == NULL) {
        refuse_builtin(name, "not a built-in template", error);
        return NULL;
    }
    return asset->data;
}

gboolean
pp_fail_node_limit(PpPlace place, GError **error)
{
    return pp_fail_at(error, PP_ERROR_LIMIT, place,
                      "the template expands past the limit of %s nodes; repeat less, or set top",
                      pp_fixed(PP_MAX_TEMPLATE_NODES, 0).text);
}

static void
file_free(gpointer data)
{
    PpTemplateFile *file = data;

    xmlFreeDoc(file->document);
    g_free(file->folder);
    g_free(file);
}

void
pp_template_files_free(PpTemplateFiles *files)
{
    if (files == NULL) {
        return;
    }
    g_free(files->folder);
    g_ptr_array_unref(files->all);
    g_hash_table_unref(files->by_path);
    g_free(files);
}

static char *
path_beside(const PpTemplateFile *from, const char *name)
{
    return g_path_is_absolute(name) || g_str_equal(from->folder, ".")
               ? g_strdup(name)
               : g_build_filename(from->folder, name, NULL);
}

GBytes *
pp_template_files_read_beside(const PpTemplateFiles *files, const PpTemplateFile *from,
                              const char *name, PpPlace place, GError **error)
{
    g_autofree char *path = path_beside(from, name);

    return pp_read_confined(files->folder, path, place, error);
}

gboolean
pp_is_words(const xmlNode *node)
{
    return node->type == XML_TEXT_NODE && !xmlIsBlankNode(node);
}

gboolean
pp_holds_words(const xmlNode *parent)
{
    for (const xmlNode *node = parent->children; node != NULL; node = node->next) {
        const PpElement *element =
            node->type == XML_ELEMENT_NODE ? pp_element_find((const char *)node->name) : NULL;

        const PpTemplateFile *included = element != NULL ? pp_included_file(node) : NULL;

        if (pp_is_words(node) || (included != NULL && included->holds_words) ||
            (element != NULL && (element->stands_in == PP_HOLDS_TEXT ||
                                 (element->holds == PP_HOLDS_ANY && pp_holds_words(node))))) {
            return TRUE;
        }
    }
    return FALSE;
}

typedef struct {
    const char *key;  /* the same for each spelling of one path */
    const char *name; /* for errors */
    const PpAsset *asset;
    const char *path; /* from the template's folder, if it is not an asset */
    PpPlace asked_from;
    guint depth;
} Request;

static const PpTemplateFile *load(PpTemplateFiles *files, Request request, GError **error);

static const PpTemplateFile *
load_asset(PpTemplateFiles *files, const PpAsset *asset, guint depth, GError **error)
{
    return load(
        files, (Request){ .key = asset->path, .name = asset->path, .asset = asset, .depth = depth },
        error);
}

static const PpTemplateFile *
load_included(PpTemplateFiles *files, const PpTemplateFile *from, const xmlNode *element,
              guint depth, GError **error)
{
    const char *included = pp_xml_attribute(element, "file");
    g_autofree char *path = path_beside(from, included);
    g_autofree char *key = g_canonicalize_filename(path, files->folder);
    g_autofree char *shown_folder = g_path_get_dirname(from->name);
    g_autofree char *name = g_str_equal(shown_folder, ".")
                                ? g_strdup(included)
                                : g_build_filename(shown_folder, included, NULL);

    return load(files, (Request){ key, name, NULL, path, pp_xml_place(element), depth }, error);
}

/* Adds an element's nodes to `size`, reading what it includes. */
static gboolean
expand(PpTemplateFiles *files, const PpTemplateFile *file, xmlNode *node, guint depth, gsize *size,
       GError **error)
{
    const char *name = (const char *)node->name;
    const PpElement *element = pp_element_find(name);
    gboolean is_part = element != NULL && element->is_part;

    if (depth > DEEPEST_NESTING) {
        return pp_fail_at(error, PP_ERROR_LIMIT, pp_xml_place(node),
                          "elements and includes nest past the limit of %d; flatten the template",
                          DEEPEST_NESTING);
    }
    if (is_part || (g_str_equal(name, "include") && pp_xml_attribute(node, "file") != NULL)) {
        const PpTemplateFile *included =
            is_part ? load_asset(files, find_asset("templates/parts/", name), depth + 1, error)
                    : load_included(files, file, node, depth + 1, error);

        if (included == NULL) {
            return FALSE;
        }
        node->_private = (gpointer)included;
        *size += included->size;
    }
    if (++*size > PP_MAX_TEMPLATE_NODES) {
        return pp_fail_node_limit(pp_xml_place(node), error);
    }
    for (xmlNode *child = node->children; child != NULL; child = child->next) {
        if (child->type != XML_ELEMENT_NODE) {
            /* Long text costs as much to compile as many elements do. */
            *size += child->content != NULL ? (gsize)xmlStrlen(child->content) / 16 : 0;
        } else if (!expand(files, file, child, depth + 1, size, error)) {
            return FALSE;
        }
    }
    return TRUE;
}

static xmlDoc *
parse(const PpTemplateFiles *files, Request request, GError **error)
{
    if (request.asset != NULL) {
        return pp_xml_parse(request.name, request.asset->data, pp_asset_size(request.asset), error);
    }
    g_autoptr(GBytes) bytes =
        pp_read_confined(files->folder, request.path, request.asked_from, error);

    if (bytes == NULL) {
        return NULL;
    }
    return pp_xml_parse(request.name, g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes),
                        error);
}

static const PpTemplateFile *
load(PpTemplateFiles *files, Request request, GError **error)
{
    PpTemplateFile *file = g_hash_table_lookup(files->by_path, request.key);

    if (file != NULL && file->size == 0) {
        pp_fail_at(error, PP_ERROR_LIMIT, request.asked_from,
                   "\"%s\" includes itself; remove this <include>", request.name);
        return NULL;
    }
    if (file != NULL) {
        return file;
    }
    xmlDoc *document = parse(files, request, error);
    gsize size = 0;

    if (document == NULL) {
        return NULL;
    }
    file = g_new(PpTemplateFile, 1);
    *file = (PpTemplateFile){
        .document = document,
        .name = document->name,
        .folder = request.asset == NULL ? g_path_get_dirname(request.path) : NULL,
    };
    g_ptr_array_add(files->all, file);
    g_hash_table_insert(files->by_path, g_strdup(request.key), file);
    if (!expand(files, file, xmlDocGetRootElement(document), request.depth, &size, error)) {
        return NULL;
    }
    file->size = size;
    file->holds_words = pp_holds_words(xmlDocGetRootElement(document));
    return file;
}

static const PpTemplateFile *
load_main(PpTemplateFiles *files, const char *name, GError **error)
{
    const PpAsset *asset = find_asset("templates/", name);

    if (asset != NULL) {
        return load_asset(files, asset, 0, error);
    }
    /* The user named this file, so a link to it may lead anywhere. */
    g_autofree char *real = realpath(name, NULL);

    if (real == NULL && strpbrk(name, "./") == NULL) {
        refuse_builtin(name, "neither a built-in template nor a file", error);
        return NULL;
    }
    if (real == NULL) {
        pp_fail_at(error, PP_ERROR_FILE, (PpPlace){ .file = name },
                   "cannot read this template: %s; check its name", g_strerror(errno));
        return NULL;
    }
    g_autofree char *base = g_path_get_basename(real);

    files->folder = g_path_get_dirname(real);
    return load(files, (Request){ real, name, NULL, base, { .file = name }, 0 }, error);
}

PpTemplateFiles *
pp_template_files_read(const char *name_or_path, GError **error)
{
    g_autoptr(PpTemplateFiles) files = g_new0(PpTemplateFiles, 1);

    files->all = g_ptr_array_new_with_free_func(file_free);
    files->by_path = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    files->main = load_main(files, name_or_path, error);
    return files->main != NULL ? g_steal_pointer(&files) : NULL;
}

typedef struct {
    const char *name;
    GError *first_error;
} Validation;

static void
note_invalid(void *data, const xmlError *problem)
{
    Validation *validation = data;
    g_autofree char *cause = g_strchomp(g_strdup(problem->message));

    if (validation->first_error == NULL) {
        pp_fail_at(&validation->first_error, PP_ERROR_PARSE,
                   (PpPlace){ validation->name, (gsize)MAX(problem->line, 0) },
                   "%s; see the template reference for what may stand here", cause);
    }
}

static xmlRelaxNG *
parse_schema(void)
{
    const PpAsset *asset = pp_asset_find("templates/template.rng");
    xmlRelaxNGParserCtxt *parser =
        xmlRelaxNGNewMemParserCtxt(asset->data, (int)pp_asset_size(asset));
    xmlRelaxNG *schema = xmlRelaxNGParse(parser);

    xmlRelaxNGFreeParserCtxt(parser);
    return schema;
}

gboolean
pp_template_files_validate(const PpTemplateFiles *files, gboolean builtins_too, GError **error)
{
    if (files->folder == NULL && !builtins_too) {
        return TRUE;
    }
    xmlRelaxNG *schema = parse_schema();
    xmlRelaxNGValidCtxt *validator = xmlRelaxNGNewValidCtxt(schema);
    Validation validation = { 0 };

    xmlRelaxNGSetValidStructuredErrors(validator, (xmlStructuredErrorFunc)note_invalid,
                                       &validation);
    for (guint i = 0; i < files->all->len && validation.first_error == NULL; i++) {
        const PpTemplateFile *file = files->all->pdata[i];

        validation.name = file->name;
        if (file->folder != NULL || builtins_too) {
            xmlRelaxNGValidateDoc(validator, file->document);
        }
    }
    xmlRelaxNGFreeValidCtxt(validator);
    xmlRelaxNGFree(schema);
    if (validation.first_error != NULL) {
        g_propagate_error(error, validation.first_error);
        return FALSE;
    }
    return TRUE;
}
