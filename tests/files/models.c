// Reading glTF and OBJ as plants and as ground, and the images that they name.
#include "files/model_fixtures.h"

TEST(node_transforms_apply_from_the_child_outwards) {
  write_gltf("{'scale':[2,1,1],'translation':[10,0,0],'children':[1]},"
             "{'mesh':0,'rotation':[0,0.38268343,0,0.92387953]}",
             PLAIN);
  fol_model model = read_model("plant.gltf");
  assert_vector(get_corner(&model, 1)->position, 10 + sqrt(2), 0, -sqrt(0.5));
  assert_vector(get_corner(&model, 1)->normal, sqrt(0.2), 0, sqrt(0.8));
  fol_free_model(&model);
}

TEST(a_mirrored_node_still_faces_outwards) {
  write_gltf("{'mesh':0,'scale':[-1,1,1]}", PLAIN);
  fol_model model = read_model("plant.gltf");
  assert_vector(get_corner(&model, 1)->position, 0, 1, 0);
  assert_vector(get_corner(&model, 2)->position, -1, 0, 0);
  assert_vector(get_corner(&model, 0)->normal, 0, 0, 1);
  fol_free_model(&model);
}

TEST(each_material_is_one_part_and_each_image_is_read_once) {
  write_gltf("{'children':[1,2,3]},{'mesh':0},{'mesh':1},{'mesh':0}",
             "'materials':[{'alphaMode':'MASK','alphaCutoff':0.25,'pbrMetallicRoughness':"
             "{'baseColorFactor':[0.1,0.2,0.3,1],'roughnessFactor':0.6,"
             "'baseColorTexture':{'index':0}}},"
             "{'pbrMetallicRoughness':{'baseColorTexture':{'index':0}}}]");
  fol_model model = read_model("plant.gltf");
  assert_true(model.part_count == 2 && model.image_count == 1);
  assert_true(model.parts[0].index_count == 6 && model.parts[1].first_index == 6);
  const fol_material *leaf = &model.parts[0].material, *bark = &model.parts[1].material;
  assert_vector(leaf->color, 0.1, 0.2, 0.3);
  assert_near(leaf->roughness, 0.6, 1e-6);
  assert_true(leaf->texture == 0 && leaf->alpha_cutoff == 0.25f && leaf->translucency > 0);
  assert_true(bark->texture == 0 && bark->alpha_cutoff == 0 && bark->translucency == 0);
  assert_memory_equal(model.images[0].pixels, "\xff\0\0\xff\0\xff\0\0", 8);
  assert_vector(get_corner(&model, 0)->color, 1, 1, 0.5);
  assert_vector(get_corner(&model, 6)->normal, 0, 0, 1);
  assert_true(get_corner(&model, 0)->uv[1] == 1 && get_corner(&model, 2)->uv[1] == 0);
  fol_free_model(&model);
}

TEST(a_blended_specular_glossiness_leaf_is_a_cutout_of_its_diffuse) {
  write_gltf("{'mesh':0}", "'extensionsUsed':['KHR_materials_pbrSpecularGlossiness'],"
                           "'materials':[{'alphaMode':'BLEND','extensions':"
                           "{'KHR_materials_pbrSpecularGlossiness':{'diffuseFactor':[0,0.5,0,1],"
                           "'glossinessFactor':0.25,'diffuseTexture':{'index':0}}}},{}]");
  fol_model model = read_model("plant.gltf");
  const fol_material *leaf = &model.parts[0].material;
  assert_vector(leaf->color, 0, 0.5, 0);
  assert_true(leaf->texture == 0 && leaf->alpha_cutoff == 0.5f && leaf->roughness == 0.75f);
  fol_free_model(&model);
}

TEST(a_texture_transform_is_baked_into_the_coordinates) {
  write_gltf("{'mesh':0}", "'extensionsUsed':['KHR_texture_transform'],'materials':["
                           "{'pbrMetallicRoughness':{'baseColorTexture':{'index':0,'extensions':"
                           "{'KHR_texture_transform':"
                           "{'offset':[0.1,0.2],'scale':[2,3],'rotation':0.5}}}}},{}]");
  fol_model model = read_model("plant.gltf");
  assert_near(get_corner(&model, 1)->uv[0], 0.1 + 2 * cos(0.5) + 3 * sin(0.5), 1e-5);
  assert_near(get_corner(&model, 1)->uv[1], 0.2 - 2 * sin(0.5) + 3 * cos(0.5), 1e-5);
  fol_free_model(&model);
}

TEST(an_embedded_jpeg_is_decoded) {
  write_glb();
  fol_model model = read_model("plant.glb");
  assert_true(model.image_count == 1 && model.images[0].width == 8);
  assert_memory_equal(model.images[0].pixels, "\x64\x64\x64\xff", 4);
  fol_free_model(&model);
}

TEST(an_obj_is_cut_out_by_its_textures_alpha_or_its_opacity_map) {
  const struct {
    const char *material;
    uint8_t second_alpha;
  } cases[] = {
      {"newmtl leaf\nmap_Kd solid.png\n", 255},
      {"newmtl leaf\nKd 0 0 0\nmap_Kd maps\\holed.png\n", 0},
      {"newmtl leaf\nmap_Kd solid.png\nmap_d maps/holed.png\n", 0},
      {"newmtl leaf\nmap_Kd solid.png\nmap_d maps/grey.png\n", 9},
  };
  assert_int_equal(mkdir("maps", 0700), 0);
  write_texture("solid.png", 255);
  write_texture("maps/holed.png", 0);
  write_png("maps/grey.png", (struct spng_ihdr){4, 1, .bit_depth = 8}, "\xff\xff\x09\x09", 4, NULL);
  write_text("card.obj", "mtllib leaf.mtl\nusemtl leaf\n" CARD_OBJ);
  for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
    write_text("leaf.mtl", cases[i].material);
    fol_model model = read_model("card.obj");
    assert_true(model.part_count == 1 && model.index_count == 6);
    assert_int_equal(model.images[0].pixels[7], cases[i].second_alpha);
    assert_near(model.parts[0].material.alpha_cutoff, i ? 0.5 : 0, 0);
    assert_vector(model.parts[0].material.color, 1, 1, 1);
    assert_near(get_corner(&model, 0)->uv[1], 1 - get_corner(&model, 0)->position[1] / 2, 0);
    fol_free_model(&model);
  }
}

TEST(no_spelling_of_an_obj_loses_a_vertex) {
  const char *texts[] = {
      "\xef\xbb\xbfv 0.5 0 0\r\nv 6 0 0\r\nv 5 1 0\r\nv 9 9 9\r\nf 1 2 3\r\n",
      "o a\n  v 0.5 0 0\n\tv 6 0 0\nv 5 1 0\nv 9 9 9\n  f 1 2 3",
      "v .5 -.0 +.0\nv 6 0 0\nv 5 1 0\nv 9 9 9\nvn .0 0 1\nvt .5 .5\nf 1/1/1 2/1/1 3/1/1\n",
      "v 0.5 0 0 1 1 1 1\rv 6 0 0 1 1 1 1\rv 5 1 0 1 1 1 1 # top\rf 1 2 3 # a leaf\r",
      "v 0.5 \\\n0 0\nv 6 0 0\nv 5 1 0\nv 9 9 9\nf 1\\\r\n 2 3\n",
  };
  for (size_t i = 0; i < sizeof texts / sizeof *texts; i++) {
    write_text("typed.OBJ", texts[i]);
    fol_model model = read_model("typed.OBJ");
    assert_vector(get_corner(&model, 0)->position, 0.5, 0, 0);
    assert_vector(get_corner(&model, 2)->position, 5, 1, 0);
    fol_free_model(&model);
  }
}

TEST(ground_has_the_files_normals_or_none_and_needs_no_materials) {
  fol_mesh_def def = fol_default_mesh("ground");
  fol_error error;
  write_text("ground.obj", "mtllib absent.mtl\n" CARD_OBJ);
  assert_ok(fol_read_ground("ground.obj", &def, &error), error);
  assert_true(def.triangle_count == 2 && !def.normals);
  fol_free_ground(&def);
  write_text("ground.obj", "v 0 0 0\nv 0 0 1\nv 1 0 0\nvn 3 4 0\nf 1//1 2//1 3//1\nl 1 2\n");
  assert_ok(fol_read_ground("ground.obj", &def, &error), error);
  assert_int_equal(def.triangle_count, 1);
  assert_vector(def.normals, 0.6, 0.8, 0);
  fol_free_ground(&def);
}

TEST(only_a_far_pivot_is_moved_and_height_rescales) {
  const char *nodes[] = {"{'mesh':0,'translation':[0,-0.25,0]}",
                         "{'mesh':0,'translation':[-270,30,5]}"};
  for (int far = 0; far < 2; far++) {
    write_gltf(nodes[far], PLAIN);
    fol_model model = read_model("plant.gltf");
    float min[3], max[3];
    assert_true(fol_stand_model(&model, 4, &(fol_error){0}));
    fol_get_model_bounds(&model, min, max);
    assert_vector(min, far ? -2 : 0, far ? 0 : -1, 0);
    assert_near(max[1] - min[1], 4, 1e-5);
    fol_free_model(&model);
  }
}

TEST(what_cannot_be_read_rightly_is_refused_by_name) {
  write_gltf("{'mesh':0}", PLAIN ",'extensionsRequired':['KHR_mesh_quantization']");
  assert_refused("plant.gltf", "KHR_mesh_quantization");
  write_gltf("{'mesh':0,'skin':0}", PLAIN ",'skins':[{'joints':[0]}]");
  assert_refused("plant.gltf", "inverseBindMatrices");
  write_gltf("{'mesh':0}", PLAIN ",'extensionsRequired':['ACME_new_shapes']");
  assert_refused("plant.gltf", "ACME_new_shapes");
  write_gltf("{'mesh':0}",
             "'materials':[{'pbrMetallicRoughness':{'baseColorTexture':{'index':0}}}]");
  unlink("a leaf.png");
  assert_refused("plant.gltf", "a leaf.png");
  unlink("plant.bin");
  assert_refused("plant.gltf", "plant.bin");
  write_text("tree.fbx", "Kaydara");
  assert_refused("tree.fbx", "cannot be read as an FBX");
  write_text("tree.blend", "BLENDER");
  assert_refused("tree.blend", "use .gltf, .glb, .obj or .fbx");
  write_text("tree.glb", "version https://git-lfs.github.com/spec/v1\n");
  assert_refused("tree.glb", "Git LFS");
  write_text("bare.obj", "mtllib absent.mtl\n" CARD_OBJ);
  assert_refused("bare.obj", "absent.mtl");
  write_text("bare.obj", "v 0 0 0\nv 0 0 1\nv 1 0 0\nl 1 2 3\n");
  assert_refused("bare.obj", "no triangles");
  write_text("bare.obj", "v 0 0 0\nv 0 0 1\nv nan 0 0\nf 1 2 3\n");
  assert_refused("bare.obj", "line 3: a vertex needs three");
  write_text("bare.obj", "v 0 0 0\nv 0 0 1\nv 1e99 0 0\nf 1 2 3\n");
  assert_refused("bare.obj", "not a finite number");
}

static bool can_read(const char *path) {
  fol_model model;
  bool ok = fol_read_model(path, &model, &(fol_error){0});
  fol_free_model(&model);
  return ok;
}

TEST(damaged_models_never_crash) {
  write_glb();
  assert_true(try_damaged("plant.glb", can_read, 0) > 1500);
  write_text("card.obj", CARD_OBJ);
  assert_true(try_damaged("card.obj", can_read, 200) > 50);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(node_transforms_apply_from_the_child_outwards),
      cmocka_unit_test(a_mirrored_node_still_faces_outwards),
      cmocka_unit_test(each_material_is_one_part_and_each_image_is_read_once),
      cmocka_unit_test(a_blended_specular_glossiness_leaf_is_a_cutout_of_its_diffuse),
      cmocka_unit_test(a_texture_transform_is_baked_into_the_coordinates),
      cmocka_unit_test(an_embedded_jpeg_is_decoded),
      cmocka_unit_test(an_obj_is_cut_out_by_its_textures_alpha_or_its_opacity_map),
      cmocka_unit_test(no_spelling_of_an_obj_loses_a_vertex),
      cmocka_unit_test(ground_has_the_files_normals_or_none_and_needs_no_materials),
      cmocka_unit_test(only_a_far_pivot_is_moved_and_height_rescales),
      cmocka_unit_test(what_cannot_be_read_rightly_is_refused_by_name),
      cmocka_unit_test(damaged_models_never_crash),
  };
  return cmocka_run_group_tests(tests, enter_sandbox, leave_sandbox);
}
