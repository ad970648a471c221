#include "base/xml.h"

#include <libxml/parser.h>

#include "base/confined.h"

G_DEFINE_AUTOPTR_CLEANUP_FUNC(xmlParserCtxt, xmlFreeParserCtxt)

typedef struct {
    const char *name;
    GError *first_error;
} Parse;

void
pp_xml_init(void)
{
    static GMutex lock;

    g_mutex_lock(&lock);
    xmlInitParser();
    g_mutex_unlock(&lock);
}

static void
keep_first_error(xmlParserCtxt *parser, int line, const char *message)
{
    Parse *parse = parser->_private;

    if (parse->first_error == NULL) {
        pp_fail_at(&parse->first_error, PP_ERROR_PARSE, (PpPlace){ parse->name, (gsize)line }, "%s",
                   message);
    }
}

static void
refuse_doctype(void *parser, G_GNUC_UNUSED const xmlChar *name,
               G_GNUC_UNUSED const xmlChar *public_id, G_GNUC_UNUSED const xmlChar *system_id)
{
    keep_first_error(parser, xmlSAX2GetLineNumber(parser),
                     "a DOCTYPE is not allowed, as it could load other files; remove it");
    xmlStopParser(parser);
}

static const char *
advice_for(int code)
{
    switch (code) {
    case XML_ERR_LT_IN_ATTRIBUTE:
        return "write < as &lt;";
    case XML_ERR_NAME_REQUIRED:
    case XML_ERR_ENTITYREF_SEMICOL_MISSING:
        return "in text, write < as &lt; and & as &amp;";
    case XML_ERR_UNDECLARED_ENTITY:
        return "type the character itself";
    case XML_ERR_INVALID_CHAR:
    case XML_ERR_INVALID_ENCODING:
        return "save the file as plain text in UTF-8";
    default:
        return "correct the XML";
    }
}

static void
note_error(void *parser, const xmlError *problem)
{
    if (problem->level < XML_ERR_ERROR) {
        return;
    }
    g_autofree char *cause = g_strchomp(g_strdup(problem->message));
    g_autofree char *message = g_strconcat(cause, "; ", advice_for(problem->code), NULL);

    keep_first_error(parser, problem->line, message);
}

xmlDoc *
pp_xml_parse(const char *name, const char *text, gsize length, GError **error)
{
    Parse parse = { .name = name };

    pp_xml_init();

    g_autoptr(xmlParserCtxt) parser = xmlNewParserCtxt();

    parser->_private = &parse;
    parser->sax->internalSubset = refuse_doctype;
    /* The handler's error became const in libxml2 2.12. */
    parser->sax->serror = (xmlStructuredErrorFunc)note_error;

    g_autoptr(xmlDoc) document =
        xmlCtxtReadMemory(parser, text, (int)MIN(length, G_MAXINT), NULL, NULL,
                          XML_PARSE_NONET | XML_PARSE_BIG_LINES | XML_PARSE_NOCDATA);

    if (document == NULL || xmlDocGetRootElement(document) == NULL) {
        keep_first_error(parser, 1, "holds no XML; check that it is the right file");
    }
    if (document == NULL || parse.first_error != NULL) {
        g_propagate_error(error, parse.first_error);
        return NULL;
    }
    /* Not the URL, which libxml2 would escape. */
    document->name = (char *)xmlCharStrdup(name);
    return g_steal_pointer(&document);
}

xmlDoc *
pp_xml_parse_file(const char *path, GError **error)
{
    g_autoptr(GBytes) bytes = pp_read_named(path, error);

    return bytes != NULL
               ? pp_xml_parse(path, g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes), error)
               : NULL;
}

PpPlace
pp_xml_place(const xmlNode *node)
{
    return (PpPlace){ .file = node->doc->name, .line = (gsize)MAX(xmlGetLineNo(node), 0) };
}

const char *
pp_xml_attribute(const xmlNode *element, const char *name)
{
    const xmlAttr *attribute = xmlHasProp(element, (const xmlChar *)name);

    if (attribute == NULL) {
        return NULL;
    }
    return attribute->children != NULL ? (const char *)attribute->children->content : "";
}
