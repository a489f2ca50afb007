// glTF and GLB, through assimp.
#include "input/binary.h"
#include "input/encoding.h"
#include "mesh/reader.h"

#include <assimp/cfileio.h>
#include <assimp/cimport.h>
#include <assimp/postprocess.h>
#include <assimp/scene.h>
#include <jansson.h>
#include <stdlib.h>
#include <string.h>

// ---- assimp never sees the disk: it gets the file under a plain name, and others from the source.

typedef struct import {
    mesh_reader *reader;
    const char *alias;
    span bytes;
    shoal_error missing; // why the first other file could not be had
} import;

typedef struct open_file {
    struct aiFile calls; // first
    span bytes;
    size_t at;
} open_file;

static size_t read_file(struct aiFile *file, char *into, size_t size, size_t count) {
    open_file *f = (open_file *)file;
    const size_t left = size ? (f->bytes.length - f->at) / size : 0;
    count = count < left ? count : left;
    memcpy(into, f->bytes.start + f->at, size * count);
    f->at += size * count;
    return count;
}

static size_t tell_file(struct aiFile *file) {
    return ((open_file *)file)->at;
}

static size_t size_of_file(struct aiFile *file) {
    return ((open_file *)file)->bytes.length;
}

static enum aiReturn seek_file(struct aiFile *file, size_t offset, enum aiOrigin origin) {
    open_file *f = (open_file *)file;
    offset += origin == aiOrigin_CUR ? f->at : origin == aiOrigin_END ? f->bytes.length : 0;
    f->at = offset <= f->bytes.length ? offset : f->at;
    return f->at == offset ? aiReturn_SUCCESS : aiReturn_FAILURE;
}

static bool find_bytes(import *job, const char *name, span *bytes) {
    if (strcmp(name, job->alias) == 0) {
        *bytes = job->bytes;
        return true;
    }
    text path = {0};
    text_append(&path, job->reader->path, path_folder(job->reader->path).length);
    append_unescaped(&path, span_of(name));
    shoal_error *cause = *job->missing.message ? NULL : &job->missing;
    const mesh_source *source = job->reader->source;
    const bool found = !path.failed && source->read(source->user, span_of_text(&path).start, bytes,
                                                    cause) == SHOAL_OK;
    text_free(&path);
    return found;
}

static struct aiFile *open_named(struct aiFileIO *io, const char *name, const char *mode) {
    span bytes;
    open_file *f =
        *mode == 'r' && find_bytes((import *)io->UserData, name, &bytes) ? malloc(sizeof *f) : NULL;
    if (f) {
        *f = (open_file){
            .calls = {.ReadProc = read_file,
                      .TellProc = tell_file,
                      .FileSizeProc = size_of_file,
                      .SeekProc = seek_file},
            .bytes = bytes,
        };
    }
    return (struct aiFile *)f;
}

static void close_file(struct aiFileIO *io, struct aiFile *file) {
    (void)io;
    free(file);
}

// ---- From assimp's scene, which is in floats

static shoal_status take_part(mesh_reader *reader, const struct aiMesh *part, shoal_error *error) {
    for (const struct aiFace *f = part->mFaces; f < part->mFaces + part->mNumFaces; f++) {
        vec3 corners[3];
        for (size_t k = 0; k < 3 && f->mNumIndices == 3; k++) {
            const struct aiVector3D at = part->mVertices[f->mIndices[k]];
            corners[k] = vec3_make(at.x, at.y, at.z);
            note_float(reader, vec3_length(corners[k]));
        }
        TRY(f->mNumIndices == 3 ? reader_add_triangle(reader, corners, error) : SHOAL_OK);
    }
    return SHOAL_OK;
}

static shoal_status run_assimp(import job, shoal_error *error) {
    enum {
        STEPS =
            aiProcess_Triangulate | aiProcess_ValidateDataStructure | aiProcess_PreTransformVertices
    };
    const char *path = job.reader->path;
    struct aiFileIO io = {open_named, close_file, (aiUserData)&job};
    const struct aiScene *scene = aiImportFileEx(job.alias, STEPS, &io);
    if (!scene && *job.missing.message) {
        return FAIL(error, SHOAL_BAD_INPUT, "%s needs another file: %s", path, job.missing.message);
    }
    if (!scene) {
        return FAIL(error, SHOAL_BAD_INPUT, "%s is damaged or cut short (%s)", path,
                    aiGetErrorString());
    }
    shoal_status status = SHOAL_OK;
    for (unsigned i = 0; i < scene->mNumMeshes && status == SHOAL_OK; i++) {
        status = take_part(job.reader, scene->mMeshes[i], error);
    }
    aiReleaseImport(scene);
    return status;
}

// ---- Extensions. assimp passes over those that it lacks without a word.

// NULL past the end, or where there is no such list.
static const json_t *item_of(const json_t *object, const char *list, size_t index) {
    return json_array_get(json_object_get(object, list), index);
}

// The item that a number in the file refers to, or NULL.
static const json_t *item_at(const json_t *root, const char *list, const json_t *index) {
    return index ? item_of(root, list, (size_t)fmin(fabs(json_number_value(index)), UINT32_MAX))
                 : NULL;
}

static const json_t *positions_of(const json_t *root, const json_t *primitive) {
    return item_at(root, "accessors",
                   json_object_get(json_object_get(primitive, "attributes"), "POSITION"));
}

// The first name in a list of extensions that has one of these parts, or that has none.
static const char *extension_in(const json_t *root, const char *list, const char *const *parts,
                                bool has) {
    for (size_t i = 0; item_of(root, list, i); i++) {
        const char *name = json_string_value(item_of(root, list, i));
        const char *const *part = parts;
        while (name && *part && !strstr(name, *part)) {
            part++;
        }
        if (name && has == (*part != NULL)) {
            return name;
        }
    }
    return NULL;
}

static bool has_primitive(const json_t *root,
                          bool (*is_sought)(const json_t *root, const json_t *primitive)) {
    const json_t *part = NULL, *primitive = NULL;
    for (size_t i = 0; (part = item_of(root, "meshes", i)); i++) {
        for (size_t k = 0; (primitive = item_of(part, "primitives", k)); k++) {
            if (is_sought(root, primitive)) {
                return true;
            }
        }
    }
    return false;
}

static bool is_quantized(const json_t *root, const json_t *primitive) {
    enum { GLTF_FLOAT = 5126 };
    const json_t *type = json_object_get(positions_of(root, primitive), "componentType");
    return type && json_number_value(type) != GLTF_FLOAT;
}

// assimp 5.2 decodes such indices and then drops them (SetDecodedIndexBuffer_Draco). It fails, or
// takes the file's uncompressed indices, which are for another order of the vertices.
static bool is_draco_with_wide_indices(const json_t *root, const json_t *primitive) {
    enum { GLTF_UNSIGNED_INT = 5125 };
    const json_t *indices = item_at(root, "accessors", json_object_get(primitive, "indices"));
    return json_object_get(json_object_get(primitive, "extensions"),
                           "KHR_draco_mesh_compression") &&
           json_number_value(json_object_get(indices, "componentType")) == GLTF_UNSIGNED_INT;
}

static const char *unread_extension(const json_t *root) {
    // assimp reads the first two. The others leave the shape alone, if positions are floats.
    static const char *const harmless[] = {"KHR_draco_mesh_compression",
                                           "KHR_binary_glTF",
                                           "KHR_mesh_quantization",
                                           "_materials_",
                                           "_texture_",
                                           "_lights_",
                                           "_technique",
                                           "KHR_xmp",
                                           NULL};
    static const char *const reshaping[] = {"EXT_mesh_gpu_instancing", "CESIUM_RTC",
                                            "WEB3D_quantized_attributes", NULL};
    const char *name = extension_in(root, "extensionsRequired", harmless, false);
    name = name ? name : extension_in(root, "extensionsUsed", reshaping, true);
    return !name && has_primitive(root, is_quantized) ? "KHR_mesh_quantization" : name;
}

// ---- It also drops faces with a vertex that does not exist, and applies no morph targets.

typedef struct announced {
    double triangles;
    bool morphed;
} announced;

// Only for a file that assimp has read, so the nodes have no cycle.
static void add_nodes(const json_t *root, const json_t *indices, announced *sum) {
    enum { GLTF_TRIANGLES = 4 }; // points and lines are below it, strips and fans above
    for (size_t i = 0; i < json_array_size(indices); i++) {
        const json_t *n = item_at(root, "nodes", json_array_get(indices, i));
        const json_t *part = item_at(root, "meshes", json_object_get(n, "mesh")), *item = NULL;
        const json_t *weighted = json_object_get(n, "weights") ? n : part;
        for (size_t k = 0; (item = item_of(weighted, "weights", k)); k++) {
            sum->morphed |= json_number_value(item) != 0;
        }
        for (size_t k = 0; (item = item_of(part, "primitives", k)); k++) {
            const json_t *given = json_object_get(item, "mode"), *points = positions_of(root, item);
            const json_t *corners = item_at(root, "accessors", json_object_get(item, "indices"));
            const double mode = given ? json_number_value(given) : GLTF_TRIANGLES;
            const double count =
                json_number_value(json_object_get(corners ? corners : points, "count"));
            if (points && mode >= GLTF_TRIANGLES) {
                sum->triangles += mode == GLTF_TRIANGLES ? floor(count / 3) : count - 2;
            }
        }
        add_nodes(root, json_object_get(n, "children"), sum);
    }
}

static shoal_status import_strictly(import job, const json_t *root, shoal_error *error) {
    const char *path = job.reader->path, *name = unread_extension(root);
    if (name) {
        return FAIL(
            error, SHOAL_BAD_INPUT,
            "%s needs the glTF extension %.100s, which Shoal does not read; export it without",
            path, name);
    }
    if (has_primitive(root, is_draco_with_wide_indices)) {
        return FAIL(error, SHOAL_BAD_INPUT,
                    "%s has a Draco-compressed part with 32-bit indices, as one of over 65,535 "
                    "vertices must, and Shoal decodes only 8 and 16 bits; export it without "
                    "compression, or in smaller parts",
                    path);
    }
    TRY(run_assimp(job, error));
    const json_t *chosen = json_object_get(root, "scene");
    const json_t *shown = chosen ? item_at(root, "scenes", chosen) : item_of(root, "scenes", 0);
    announced sum = {0};
    add_nodes(root, json_object_get(shown, "nodes"), &sum);
    if (sum.morphed) {
        return FAIL(error, SHOAL_BAD_INPUT,
                    "%s has morph weights other than 0, which Shoal does not apply; export it with "
                    "its shape keys applied",
                    path);
    }
    const double lost = sum.triangles - (double)job.reader->triangle_count;
    return lost > 0 ? FAIL(error, SHOAL_BAD_INPUT,
                           "%s is damaged: %.0f of its %.0f triangles have an index out of range",
                           path, lost, sum.triangles)
                    : SHOAL_OK;
}

// Jansson's limit on nesting also guards assimp, whose parser recurses without one.
static shoal_status import_checked(import job, const text *json, shoal_error *error) {
    json_error_t cause;
    json_t *root =
        json_loadb(json->data, json->length, JSON_DECODE_INT_AS_REAL | JSON_ALLOW_NUL, &cause);
    if (!root) {
        return FAIL(error, SHOAL_BAD_INPUT, "%s:%d: it is cut short, or is not a glTF file (%s)",
                    job.reader->path, cause.line, cause.text);
    }
    const shoal_status status =
        job.reader->source->lenient ? run_assimp(job, error) : import_strictly(job, root, error);
    json_decref(root);
    return status;
}

// `glb` is the whole of a binary file, or NULL.
static shoal_status read_either(mesh_reader *reader, span json, const span *glb,
                                shoal_error *error) {
    text clean = {0};
    shoal_status status = decode_text(reader->path, json, &clean, error);
    const import job = {.reader = reader,
                        .alias = glb ? "shoal.glb" : "shoal.gltf",
                        .bytes = glb ? *glb : span_of_text(&clean)};
    status = status == SHOAL_OK ? import_checked(job, &clean, error) : status;
    text_free(&clean);
    return status;
}

shoal_status read_gltf(mesh_reader *reader, span bytes, shoal_error *error) {
    return read_either(reader, bytes, NULL, error);
}

shoal_status read_glb(mesh_reader *reader, span bytes, shoal_error *error) {
    enum { LENGTH_AT = 8, JSON_LENGTH_AT = 12, JSON_AT = 20 };
    if (bytes.length < JSON_AT || !span_starts_with(bytes, "glTF") ||
        unsigned_at(bytes.start + LENGTH_AT, 4, false) > bytes.length ||
        unsigned_at(bytes.start + JSON_LENGTH_AT, 4, false) > bytes.length - JSON_AT) {
        return FAIL(error, SHOAL_BAD_INPUT, "%s is cut short, or is not a binary glTF file",
                    reader->path);
    }
    span json = {bytes.start + JSON_AT, unsigned_at(bytes.start + JSON_LENGTH_AT, 4, false)};
    while (json.length > 0 && !json.start[json.length - 1]) {
        json.length--; // some writers pad it with zeros
    }
    return read_either(reader, json, &bytes, error);
}
