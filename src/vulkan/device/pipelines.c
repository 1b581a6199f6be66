// Creating pipelines. All pull their data through buffer addresses in push constants.
#include "device/device.h"

VkPipelineLayout fol_create_layout(fol_device *device, VkDescriptorSetLayout set) {
  VkPipelineLayoutCreateInfo info = {.sType = VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO,
                                     .setLayoutCount = set != VK_NULL_HANDLE,
                                     .pSetLayouts = &set,
                                     .pushConstantRangeCount = 1,
                                     .pPushConstantRanges =
                                         &(VkPushConstantRange){VK_SHADER_STAGE_ALL, 0, 128}};
  VkPipelineLayout layout = VK_NULL_HANDLE;
  VkResult result = device->vk.CreatePipelineLayout(device->device, &info, NULL, &layout);
  return fol_check(device, result, "create a pipeline layout") ? layout : VK_NULL_HANDLE;
}

static VkSpecializationInfo specialise(const uint32_t *variant) {
  static const VkSpecializationMapEntry entry = {0, 0, sizeof *variant};
  return (VkSpecializationInfo){1, &entry, sizeof *variant, variant};
}

static VkResult load_stage(const fol_device *device, fol_shader shader, VkShaderStageFlagBits kind,
                           const VkSpecializationInfo *constants,
                           VkPipelineShaderStageCreateInfo *stage) {
  *stage = (VkPipelineShaderStageCreateInfo){
      .sType = VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO,
      .stage = kind,
      .pName = "main",
      .pSpecializationInfo = constants};
  VkShaderModuleCreateInfo info = {.sType = VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO,
                                   .codeSize = shader.size,
                                   .pCode = shader.code};
  return device->vk.CreateShaderModule(device->device, &info, NULL, &stage->module);
}

VkPipeline fol_create_compute(fol_device *device, VkPipelineLayout layout, fol_shader shader,
                              uint32_t variant) {
  VkSpecializationInfo constants = specialise(&variant);
  VkComputePipelineCreateInfo info = {.sType = VK_STRUCTURE_TYPE_COMPUTE_PIPELINE_CREATE_INFO,
                                      .layout = layout};
  VkPipeline pipeline = VK_NULL_HANDLE;
  VkResult result =
      load_stage(device, shader, VK_SHADER_STAGE_COMPUTE_BIT, &constants, &info.stage);
  if (!result)
    result = device->vk.CreateComputePipelines(device->device, VK_NULL_HANDLE, 1, &info, NULL,
                                               &pipeline);
  device->vk.DestroyShaderModule(device->device, info.stage.module, NULL);
  return fol_check(device, result, "compile a compute shader") ? pipeline : VK_NULL_HANDLE;
}

#define STATE(Name, NAME, ...)                                                                     \
  &(VkPipeline##Name##StateCreateInfo) {                                                           \
    .sType = VK_STRUCTURE_TYPE_PIPELINE_##NAME##_STATE_CREATE_INFO, __VA_ARGS__                    \
  }

VkPipeline fol_create_drawing(fol_device *device, VkPipelineLayout layout,
                              const fol_drawing_def *def) {
  static const VkDynamicState dynamic[] = {VK_DYNAMIC_STATE_VIEWPORT, VK_DYNAMIC_STATE_SCISSOR};
  static const VkPipelineColorBlendAttachmentState opaque = {.colorWriteMask = 0xf};
  VkSpecializationInfo constants = specialise(&def->variant);
  bool has_depth = def->depth != VK_FORMAT_UNDEFINED;
  VkPipelineShaderStageCreateInfo stages[2] = {0};
  VkPipelineRenderingCreateInfo targets = {
      .sType = VK_STRUCTURE_TYPE_PIPELINE_RENDERING_CREATE_INFO,
      .colorAttachmentCount = def->color != VK_FORMAT_UNDEFINED,
      .pColorAttachmentFormats = &def->color,
      .depthAttachmentFormat = def->depth};
  VkGraphicsPipelineCreateInfo info = {
      .sType = VK_STRUCTURE_TYPE_GRAPHICS_PIPELINE_CREATE_INFO,
      .pNext = &targets,
      .stageCount = 2,
      .pStages = stages,
      .pVertexInputState = STATE(VertexInput, VERTEX_INPUT, .vertexBindingDescriptionCount = 0),
      .pInputAssemblyState =
          STATE(InputAssembly, INPUT_ASSEMBLY, .topology = VK_PRIMITIVE_TOPOLOGY_TRIANGLE_LIST),
      .pViewportState = STATE(Viewport, VIEWPORT, .viewportCount = 1, .scissorCount = 1),
      .pRasterizationState = STATE(Rasterization, RASTERIZATION, .lineWidth = 1),
      .pMultisampleState =
          STATE(Multisample, MULTISAMPLE, .rasterizationSamples = VK_SAMPLE_COUNT_1_BIT),
      .pDepthStencilState =
          STATE(DepthStencil, DEPTH_STENCIL, .depthTestEnable = has_depth,
                .depthWriteEnable = has_depth, .depthCompareOp = VK_COMPARE_OP_GREATER),
      .pColorBlendState =
          STATE(ColorBlend, COLOR_BLEND, .attachmentCount = targets.colorAttachmentCount,
                .pAttachments = &opaque),
      .pDynamicState = STATE(Dynamic, DYNAMIC, .dynamicStateCount = 2, .pDynamicStates = dynamic),
      .layout = layout};
  VkPipeline pipeline = VK_NULL_HANDLE;
  VkResult result = load_stage(device, def->vertex, VK_SHADER_STAGE_VERTEX_BIT, &constants, stages);
  if (!result)
    result =
        load_stage(device, def->fragment, VK_SHADER_STAGE_FRAGMENT_BIT, &constants, stages + 1);
  if (!result)
    result = device->vk.CreateGraphicsPipelines(device->device, VK_NULL_HANDLE, 1, &info, NULL,
                                                &pipeline);
  for (int i = 0; i < 2; i++)
    device->vk.DestroyShaderModule(device->device, stages[i].module, NULL);
  return fol_check(device, result, "compile a graphics pipeline") ? pipeline : VK_NULL_HANDLE;
}
