// What each model format adds: instances, skins, maps, units, and paths from other machines.
#include "files/model_fixtures.h"

#include <webp/encode.h>

#define INSTANCED(attributes)                                                                      \
  "{'translation':[0,5,0],'mesh':1,'children':[1],'extensions':{'EXT_mesh_gpu_instancing':"        \
  "{'attributes':{" attributes "}}}},{'mesh':1}"

// Accessors 4 to 6 hold two translations, two rotations as shorts, and two scales.
static void write_instances(const char *nodes) {
  const struct {
    float translations[6], scales[6];
    int16_t rotations[8];
  } data = {{0, 0, 0, 10, 0, 0}, {1, 1, 1, 2, 3, 1}, {0, 0, 0, 32767, 0, 23170, 0, 23170}};
  write_bytes("more data.bin", &data, sizeof data);
  write_bytes("plant.bin", triangle, sizeof triangle);
  write_gltf_with(
      ",{'bufferView':1,'componentType':5126,'count':2,'type':'VEC3'},"
      "{'bufferView':1,'byteOffset':48,'componentType':5122,'normalized':true,'count':2,'type':'"
      "VEC4'},"
      "{'bufferView':1,'byteOffset':24,'componentType':5126,'count':2,'type':'VEC3'},"
      "{'bufferView':1,'componentType':5126,'count':6,'type':'VEC3'},"
      "{'bufferView':2,'componentType':5126,'count':1,'type':'VEC3'}",
      "'buffers':[{'uri':'plant.bin','byteLength':132},{'uri':'more%20data.bin','byteLength':64},"
      "{'uri':'data:application/octet-stream;base64,AACAPwAAAEAAAEBA','byteLength':12}],"
      "'bufferViews':[{'buffer':0,'byteLength':132},{'buffer':1,'byteLength':64},"
      "{'buffer':2,'byteLength':12}]",
      nodes, PLAIN ",'extensionsRequired':['EXT_mesh_gpu_instancing']");
}

TEST(instances_are_scaled_turned_and_moved_within_their_node) {
  write_instances(INSTANCED("'TRANSLATION':4,'ROTATION':5,'SCALE':6"));
  fol_model model = read_model("plant.gltf");
  assert_int_equal(model.index_count, 9); // the child is not repeated
  assert_vector(get_corner(&model, 1)->position, 1, 5, 0);
  assert_vector(get_corner(&model, 4)->position, 10, 5, -2);
  assert_vector(get_corner(&model, 5)->position, 10, 8, 0);
  fol_free_model(&model);
  write_instances(INSTANCED("'TRANSLATION':8"));
  model = read_model("plant.gltf");
  assert_vector(get_corner(&model, 0)->position, 1, 7, 3);
  fol_free_model(&model);
  const char *wrong[] = {INSTANCED("'TRANSLATION':7"), INSTANCED("'ROTATION':4"), INSTANCED(""),
                         INSTANCED("'TRANSLATION':4,'SCALE':8"), INSTANCED("'SCALE':99")};
  for (size_t i = 0; i < sizeof wrong / sizeof *wrong; i++) {
    write_instances(wrong[i]);
    assert_refused("plant.gltf", "EXT_mesh_gpu_instancing");
  }
}

TEST(a_skinned_mesh_takes_its_morph_and_follows_its_joints_and_not_its_node) {
  const struct {
    float positions[9], weights[12];
    uint8_t joints[12];
    float binds[2][16];
  } data = {{0, 0, 0, 1, 0, 0, 0, 1, 0},
            {1, 0, 0, 0, 1, 0, 0, 0, 0.5f, 0.5f},
            {[9] = 1},
            {{1, [5] = 1, [10] = 1, [14] = -1, 1}, {1, [5] = 1, [10] = 1, [14] = -1, 1}}};
  write_bytes("plant.bin", &data, sizeof data);
  write_json("plant.gltf",
             "{'asset':{'version':'2.0'},'scenes':[{'nodes':[0,1]}],'skins':[{'joints':[1,2],"
             "'inverseBindMatrices':3}],"
             "'nodes':[{'mesh':0,'skin':0,'scale':[9,9,9]},{'translation':[0,0,4],'children':[2]},"
             "{'translation':[2,0,0]}],'buffers':[{'uri':'plant.bin','byteLength':224}],"
             "'bufferViews':[{'buffer':0,'byteLength':224}],'accessors':["
             "{'bufferView':0,'componentType':5126,'count':3,'type':'VEC3'},"
             "{'bufferView':0,'byteOffset':36,'componentType':5126,'count':3,'type':'VEC4'},"
             "{'bufferView':0,'byteOffset':84,'componentType':5121,'count':3,'type':'VEC4'},"
             "{'bufferView':0,'byteOffset':96,'componentType':5126,'count':2,'type':'MAT4'}],"
             "'meshes':[{'weights':[0.5],'primitives':[{'targets':[{'POSITION':0}],"
             "'attributes':{'POSITION':0,'WEIGHTS_0':1,'JOINTS_0':2}}]}]}");
  fol_model model = read_model("plant.gltf");
  assert_vector(get_corner(&model, 1)->position, 1.5, 0, 3);
  assert_vector(get_corner(&model, 2)->position, 1, 1.5, 3);
  fol_free_model(&model);
}

TEST(a_webp_that_only_its_extension_names_is_decoded) {
  uint8_t *webp = NULL;
  size_t size = WebPEncodeLosslessRGBA((uint8_t[]){10, 20, 30, 255, 1, 2, 3, 4}, 2, 1, 8, &webp);
  write_glb_with(webp, size,
                 "'textures':[{'extensions':{'EXT_texture_webp':{'source':0}}}],"
                 "'extensionsRequired':['EXT_texture_webp']");
  fol_model model = read_model("plant.glb");
  assert_memory_equal(model.images[0].pixels, "\x0a\x14\x1e\xff\1\2\3\4", 8);
  assert_vector(get_corner(&model, 0)->position, 1e-2, -2.5e1, 0);
  fol_free_model(&model);
  write_bytes("cut.webp", webp, size - 4);
  fol_error error;
  assert_false(fol_read_image("cut.webp", &(fol_image){0}, &error));
  assert_contains(error.message, "cut.webp: cannot be read as a WebP");
  WebPFree(webp);
}

static fol_material read_material(const char *material, fol_model *model) {
  char rest[512];
  snprintf(rest, sizeof rest,
           "'materials':[%s,{}],'extensionsUsed':['KHR_materials_unlit',"
           "'KHR_materials_pbrSpecularGlossiness','KHR_texture_transform']",
           material);
  write_gltf("{'mesh':0}", rest);
  *model = read_model("plant.gltf");
  return model->parts[0].material;
}

TEST(normal_and_roughness_maps_are_read_where_they_lie_as_the_colours_do) {
  fol_model model;
  fol_material read =
      read_material("{'normalTexture':{'index':0},'pbrMetallicRoughness':"
                    "{'roughnessFactor':0.5,'metallicRoughnessTexture':{'index':0}}}",
                    &model);
  assert_true(read.normal_map == 0 && read.roughness_map == 0 && read.roughness == 0.5f);
  assert_int_equal(read.texture, FOL_NO_IMAGE);
  fol_free_model(&model);
  read = read_material("{'normalTexture':{'index':0,'extensions':{'KHR_texture_transform':"
                       "{'scale':[4,4]}}},'pbrMetallicRoughness':{'baseColorTexture':{'index':0}}}",
                       &model);
  assert_true(read.texture == 0 && read.normal_map == FOL_NO_IMAGE);
  fol_free_model(&model);
  read = read_material("{'extensions':{'KHR_materials_pbrSpecularGlossiness':"
                       "{'glossinessFactor':0.8,'specularGlossinessTexture':{'index':0}}}}",
                       &model);
  const uint8_t *pixels = model.images[read.roughness_map].pixels;
  assert_true(read.roughness == 1 && pixels[1] == 51 && pixels[5] == 255);
  fol_free_model(&model);
  read = read_material("{'extensions':{'KHR_materials_unlit':{}},'pbrMetallicRoughness':"
                       "{'roughnessFactor':0,'baseColorFactor':[0,1,0,1]}}",
                       &model);
  assert_true(read.roughness == 1 && read.color[0] == 0);
  fol_free_model(&model);
}

TEST(a_clamped_or_mirrored_texture_looks_the_same_when_it_repeats) {
  // The image is red then green, and the triangle's u runs from 0 to 2.
  const struct {
    const char *mode, *colors;
  } cases[] = {{"10497", "rgrg"}, {"33071", "rggg"}, {"33648", "rggr"}};
  for (size_t i = 0; i < 3; i++) {
    char rest[400];
    snprintf(rest, sizeof rest,
             "'textures':[{'source':0,'sampler':0}],'samplers':[{'wrapS':%s}],"
             "'extensionsUsed':['KHR_texture_transform'],'materials':[{'pbrMetallicRoughness':"
             "{'baseColorTexture':{'index':0,'extensions':{'KHR_texture_transform':"
             "{'scale':[2,1]}}}}}]",
             cases[i].mode);
    write_gltf("{'mesh':0}", rest);
    fol_model model = read_model("plant.gltf");
    assert_int_equal(model.image_count, 1);
    double from = get_corner(&model, 0)->uv[0], to = get_corner(&model, 1)->uv[0];
    for (int k = 0; k < 4; k++) {
      size_t x = (size_t)(fmod(from + (to - from) * (k + 0.5) / 4, 1) * model.images->width);
      assert_int_equal(model.images->pixels[4 * x] ? 'r' : 'g', cases[i].colors[k]);
    }
    fol_free_model(&model);
  }
}

TEST(leaves_whose_normals_do_not_follow_them_are_rounded) {
  write_texture("leaf.png", 0);
  write_text("leaf.mtl", "newmtl leaf\nmap_Kd leaf.png\n");
  const char *normals[] = {"0 0.2 1", "0 0 -1", "0 1 0.3"};
  for (int i = 0; i < 3; i++) {
    char text[200];
    snprintf(text, sizeof text,
             "mtllib leaf.mtl\nusemtl leaf\nv 0 0 0\nv 1 0 0\nv 0 1 0\nvn %s\nf 1//1 2//1 3//1\n",
             normals[i]);
    write_text("card.obj", text);
    fol_model model = read_model("card.obj");
    assert_int_equal(model.parts[0].material.rounded, i == 2);
    fol_free_model(&model);
  }
}

TEST(modelled_leaves_let_light_through_and_a_solid_does_not) {
  write_text("herb.mtl", "newmtl leaf\nKd 0 1 0\nnewmtl stone\nKd 0.5\n");
  FILE *file = fopen("herb.obj", "w");
  assert_non_null(file);
  fputs("mtllib herb.mtl\n", file);
  for (int i = 0; i < 20; i++)
    fprintf(file, "usemtl %s\nv %d 0 0\nv %d 0 0.5\nv %d 1 0\nv %d.5 0 0\nf -4 -3 -2\n%s",
            i < 10 ? "leaf" : "stone", i, i, i, i,
            i < 10 ? "" : "f -4 -2 -1\nf -4 -1 -3\nf -3 -1 -2\n");
  fclose(file);
  fol_model model = read_model("herb.obj");
  assert_true(model.parts[0].material.translucency > 0 &&
              model.parts[1].material.translucency == 0);
  assert_vector(model.parts[1].material.color, 0.5, 0.5, 0.5);
  fol_free_model(&model);
}

TEST(a_trees_vertex_colours_are_kept_unless_they_are_weights_for_wind) {
  write_texture("leaf.png", 0);
  write_text("leaf.mtl", "newmtl bark\nKd 1\nnewmtl leaf\nmap_d leaf.png\n");
  for (int painted = 0; painted < 2; painted++) {
    char text[200];
    snprintf(text, sizeof text,
             "mtllib leaf.mtl\nv 0 0 0 0 0 0\nv 1 0 0 1 0.5 %d\nv 0 1 0 1 1 0\n"
             "usemtl bark\nf 1 2 3\nusemtl leaf\nf 3 2 1\n",
             painted);
    write_text("tree.obj", text);
    fol_model model = read_model("tree.obj");
    assert_near(get_corner(&model, 1)->color[1], painted ? 0.214 : 1, 0.003); // from sRGB
    fol_free_model(&model);
  }
}

TEST(texture_coordinates_that_are_integers_are_refused) {
  write_json("plant.gltf", "{'asset':{'version':'2.0'},'accessors':[{'componentType':5123}],"
                           "'meshes':[{'primitives':[{'attributes':{'TEXCOORD_0':0}}]}]}");
  assert_refused("plant.gltf", "TEXCOORD_0 is quantized");
}

TEST(an_mtl_is_read_as_exporters_and_people_write_it) {
  write_png("Blue Normal.png", (struct spng_ihdr){1, 1, 8, .color_type = SPNG_COLOR_TYPE_TRUECOLOR},
            "\x80\x80\xff", 3, NULL);
  write_png("heights.png", (struct spng_ihdr){1, 1, .bit_depth = 8}, "\x80", 1, NULL);
  write_texture("bark 2.png", 255);
  write_text("card.obj", "mtllib leaf.mtl\nusemtl leaf\n" CARD_OBJ);
  write_text("leaf.mtl",
             "\xef\xbb\xbfnewmtl leaf \r\n\taniso 0\r\n  Pr .5 # matt\r\nmap_Ks absent.tga\r\n"
             "MAP_KD -blendu on -s 2 3 -o .25 0.5 0 \"bark 2.png\"\r\n"
             "map_Bump -bm 1.0 Blue Normal.png  \r\n");
  fol_model model = read_model("card.obj");
  const fol_material *material = &model.parts[0].material;
  assert_true(material->texture == 0 && material->normal_map == 1 && material->roughness == 0.5f);
  for (uint32_t i = 0; i < model.vertex_count; i++) {
    const fol_vertex *vertex = &model.vertices[i];
    assert_near(vertex->uv[0], 0.25 + 2 * (vertex->position[0] + 0.5), 1e-5);
    assert_near(vertex->uv[1], 1 - (0.5 + 3 * vertex->position[1] / 2), 1e-5);
  }
  fol_free_model(&model);
  write_text("leaf.mtl", "newmtl leaf\nbump heights.png\n");
  model = read_model("card.obj");
  assert_int_equal(model.image_count, 0);
  fol_free_model(&model);
  write_text("leaf.mtl", "newmtl leaf\nKd 0,5 0,5 0,5\n");
  assert_refused("card.obj", "leaf.mtl: \"Kd 0,5 0,5 0,5\" lacks its numbers");
}

// A triangle with corners 100 units along X and 200 along Z, and a texture.
static void write_fbx(const char *settings, const char *texture, const char *video) {
  char text[2048];
  snprintf(
      text, sizeof text,
      "; FBX 7.4.0 project file\nFBXHeaderExtension: {\nFBXVersion: 7400\n}\n"
      "GlobalSettings: {\nProperties70: {\n%s}\n}\nObjects: {\n"
      "Geometry: 1, 'Geometry::', 'Mesh' {\nVertices: *9 {\na: 0,0,0,100,0,0,0,0,200\n}\n"
      "PolygonVertexIndex: *3 {\na: 0,1,-3\n}\n"
      "Layer: 0 {\nLayerElement: {\nType: 'LayerElementMaterial'\nTypedIndex: 0\n}\n}\n"
      "LayerElementMaterial: 0 {\nMappingInformationType: 'AllSame'\n"
      "ReferenceInformationType: 'IndexToDirect'\nMaterials: *1 {\na: 0\n}\n}\n}\n"
      "Model: 2, 'Model::Oak', 'Mesh' {\nVersion: 232\n}\n"
      "Material: 3, 'Material::Leaf', '' {\nShadingModel: 'phong'\n}\n"
      "Texture: 4, 'Texture::Leaf', '' {\nRelativeFilename: '%s'\n}\n%s}\n"
      "Connections: {\nC: 'OO',2,0\nC: 'OO',1,2\nC: 'OO',3,2\nC: 'OP',4,3, 'DiffuseColor'\n}\n",
      settings, texture, video);
  write_json("shop/source/oak.fbx", text);
}

#define SETTING(name, value) "P: '" name "', 'int', 'Integer', ''," #value "\n"

TEST(an_fbx_comes_out_in_metres_with_y_up) {
  mkdir("shop", 0700);
  mkdir("shop/source", 0700);
  write_texture("shop/source/leaf.png", 0);
  write_fbx("", "leaf.png", "");
  fol_model model = read_model("shop/source/oak.fbx");
  assert_vector(get_corner(&model, 2)->position, 0, 0, 2);
  assert_true(model.parts[0].material.alpha_cutoff > 0);
  fol_free_model(&model);
  write_fbx(SETTING("UpAxis", 2) SETTING("FrontAxis", 1)
                SETTING("FrontAxisSign", -1) "P: 'UnitScaleFactor', 'double', 'Number', '',2.54\n",
            "leaf.png", "");
  model = read_model("shop/source/oak.fbx");
  assert_vector(get_corner(&model, 1)->position, 2.54, 0, 0);
  assert_vector(get_corner(&model, 2)->position, 0, 5.08, 0);
  assert_vector(get_corner(&model, 0)->normal, 0, 0, 1);
  fol_free_model(&model);
  write_fbx(SETTING("UpAxis", 2), "leaf.png", "");
  assert_refused("shop/source/oak.fbx", "no usable unit or axes");
  write_fbx("", "leaf.png", "Video: 5, 'Video::Leaf', 'Clip' {\nContent: ,\n 'iVBORw=='\n}\n");
  assert_refused("shop/source/oak.fbx", "export it as binary");
}

TEST(a_texture_is_found_near_its_model_whatever_path_windows_saved) {
  const char *cases[][2] = {
      {"C:\\Users\\Me\\Trees\\a.png", "shop/source/a.png"},
      {"..\\..\\Art\\Maps\\B [1].PNG", "shop/source/maps/b [1].png"},
      {"/home/me/c.png", "shop/Textures/c.png"},
      {"D:/d.png", "shop/source/oak.fbm/d.png"},
  };
  const char *folders[] = {"shop", "shop/source", "shop/source/maps", "shop/Textures",
                           "shop/source/oak.fbm"};
  for (size_t i = 0; i < sizeof folders / sizeof *folders; i++) mkdir(folders[i], 0700);
  write_texture("shop/source/b [1].png", 99); // one of the same name, in a folder that fits worse
  for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
    write_fbx("", cases[i][0], "");
    write_texture(cases[i][1], (uint8_t)i);
    fol_model model = read_model("shop/source/oak.fbx");
    assert_int_equal(model.images[0].pixels[7], i);
    fol_free_model(&model);
  }
  write_fbx("", "C:\\Trees\\absent.png", "");
  assert_refused("shop/source/oak.fbx", "absent.png");
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(instances_are_scaled_turned_and_moved_within_their_node),
      cmocka_unit_test(a_skinned_mesh_takes_its_morph_and_follows_its_joints_and_not_its_node),
      cmocka_unit_test(a_webp_that_only_its_extension_names_is_decoded),
      cmocka_unit_test(normal_and_roughness_maps_are_read_where_they_lie_as_the_colours_do),
      cmocka_unit_test(a_clamped_or_mirrored_texture_looks_the_same_when_it_repeats),
      cmocka_unit_test(leaves_whose_normals_do_not_follow_them_are_rounded),
      cmocka_unit_test(modelled_leaves_let_light_through_and_a_solid_does_not),
      cmocka_unit_test(a_trees_vertex_colours_are_kept_unless_they_are_weights_for_wind),
      cmocka_unit_test(texture_coordinates_that_are_integers_are_refused),
      cmocka_unit_test(an_mtl_is_read_as_exporters_and_people_write_it),
      cmocka_unit_test(an_fbx_comes_out_in_metres_with_y_up),
      cmocka_unit_test(a_texture_is_found_near_its_model_whatever_path_windows_saved),
  };
  return cmocka_run_group_tests(tests, enter_sandbox, leave_sandbox);
}
