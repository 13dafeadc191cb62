<mesh>
<submeshes>
<submesh material="GnomeLeather" usesharedvertices="false">
<faces count="12">
<face v1="0" v2="2" v3="1"/>
<face v1="0" v2="3" v3="2"/>
<face v1="0" v2="4" v3="3"/>
<face v1="0" v2="1" v3="4"/>
<face v1="1" v2="2" v3="6"/>
<face v1="1" v2="6" v3="5"/>
<face v1="2" v2="3" v3="7"/>
<face v1="2" v2="7" v3="6"/>
<face v1="3" v2="4" v3="8"/>
<face v1="3" v2="8" v3="7"/>
<face v1="4" v2="1" v3="5"/>
<face v1="4" v2="5" v3="8"/>
</faces>
<geometry vertexcount="9">
<vertexbuffer positions="true" normals="true" texture_coords="1">
<vertex><position x="0" y="0" z="-3"/><normal x="0" y="0" z="-1"/><texcoord u="0" v="0"/></vertex>
<vertex><position x="0" y="-0.45" z="-2.8"/><normal x="0.29024" y="-0.95662" z="-0.02517"/><texcoord u="0" v="0"/></vertex>
<vertex><position x="0.45" y="0" z="-2.8"/><normal x="0.95662" y="0.29024" z="-0.02517"/><texcoord u="0" v="0"/></vertex>
<vertex><position x="0" y="0.45" z="-2.8"/><normal x="-0.29024" y="0.95662" z="-0.02517"/><texcoord u="0" v="0"/></vertex>
<vertex><position x="-0.45" y="0" z="-2.8"/><normal x="-0.95662" y="-0.29024" z="-0.02517"/><texcoord u="0" v="0"/></vertex>
<vertex><position x="0" y="-0.4" z="7"/><normal x="-0.33872" y="-0.94088" z="0.0048"/><texcoord u="0" v="0"/></vertex>
<vertex><position x="0.4" y="0" z="7"/><normal x="0.94088" y="-0.33872" z="0.0048"/><texcoord u="0" v="0"/></vertex>
<vertex><position x="0" y="0.4" z="7"/><normal x="0.33872" y="0.94088" z="0.0048"/><texcoord u="0" v="0"/></vertex>
<vertex><position x="-0.4" y="0" z="7"/><normal x="-0.94088" y="0.33872" z="0.0048"/><texcoord u="0" v="0"/></vertex>
</vertexbuffer>
</geometry>
<boneassignments>
<vertexboneassignment vertexindex="0" boneindex="0" weight="1"/>
<vertexboneassignment vertexindex="1" boneindex="0" weight="1"/>
<vertexboneassignment vertexindex="2" boneindex="0" weight="1"/>
<vertexboneassignment vertexindex="3" boneindex="0" weight="1"/>
<vertexboneassignment vertexindex="4" boneindex="0" weight="1"/>
<vertexboneassignment vertexindex="5" boneindex="0" weight="1"/>
<vertexboneassignment vertexindex="6" boneindex="0" weight="1"/>
<vertexboneassignment vertexindex="7" boneindex="0" weight="1"/>
<vertexboneassignment vertexindex="8" boneindex="0" weight="1"/>
</boneassignments>
</submesh>
<submesh material="GnomeSteel" usesharedvertices="false">
<faces count="16">
<face v1="0" v2="2" v3="1"/>
<face v1="0" v2="3" v3="2"/>
<face v1="0" v2="4" v3="3"/>
<face v1="0" v2="1" v3="4"/>
<face v1="1" v2="2" v3="6"/>
<face v1="1" v2="6" v3="5"/>
<face v1="2" v2="3" v3="7"/>
<face v1="2" v2="7" v3="6"/>
<face v1="3" v2="4" v3="8"/>
<face v1="3" v2="8" v3="7"/>
<face v1="4" v2="1" v3="5"/>
<face v1="4" v2="5" v3="8"/>
<face v1="5" v2="6" v3="9"/>
<face v1="6" v2="7" v3="9"/>
<face v1="7" v2="8" v3="9"/>
<face v1="8" v2="5" v3="9"/>
</faces>
<geometry vertexcount="10">
<vertexbuffer positions="true" normals="true" texture_coords="1">
<vertex><position x="0" y="0" z="6.2"/><normal x="0" y="0" z="-1"/><texcoord u="0" v="0"/></vertex>
<vertex><position x="0" y="-1.7" z="6.5"/><normal x="0.67651" y="-0.68598" z="-0.2679"/><texcoord u="0" v="0"/></vertex>
<vertex><position x="0.51" y="0" z="6.5"/><normal x="0.98937" y="0.08781" z="-0.11591"/><texcoord u="0" v="0"/></vertex>
<vertex><position x="0" y="1.7" z="6.5"/><normal x="-0.67651" y="0.68598" z="-0.2679"/><texcoord u="0" v="0"/></vertex>
<vertex><position x="-0.51" y="0" z="6.5"/><normal x="-0.98937" y="-0.08781" z="-0.11591"/><texcoord u="0" v="0"/></vertex>
<vertex><position x="0" y="-1.6" z="9"/><normal x="-0.60052" y="-0.76343" z="0.2378"/><texcoord u="0" v="0"/></vertex>
<vertex><position x="0.48" y="0" z="9"/><normal x="0.9932" y="-0.07031" z="0.09281"/><texcoord u="0" v="0"/></vertex>
<vertex><position x="0" y="1.6" z="9"/><normal x="0.60052" y="0.76343" z="0.2378"/><texcoord u="0" v="0"/></vertex>
<vertex><position x="-0.48" y="0" z="9"/><normal x="-0.9932" y="0.07031" z="0.09281"/><texcoord u="0" v="0"/></vertex>
<vertex><position x="0" y="0" z="10.8"/><normal x="0" y="0" z="1"/><texcoord u="0" v="0"/></vertex>
</vertexbuffer>
</geometry>
<boneassignments>
<vertexboneassignment vertexindex="0" boneindex="0" weight="1"/>
<vertexboneassignment vertexindex="1" boneindex="0" weight="1"/>
<vertexboneassignment vertexindex="2" boneindex="0" weight="1"/>
<vertexboneassignment vertexindex="3" boneindex="0" weight="1"/>
<vertexboneassignment vertexindex="4" boneindex="0" weight="1"/>
<vertexboneassignment vertexindex="5" boneindex="0" weight="1"/>
<vertexboneassignment vertexindex="6" boneindex="0" weight="1"/>
<vertexboneassignment vertexindex="7" boneindex="0" weight="1"/>
<vertexboneassignment vertexindex="8" boneindex="0" weight="1"/>
<vertexboneassignment vertexindex="9" boneindex="0" weight="1"/>
</boneassignments>
</submesh>
</submeshes>
<skeletonlink name="spade.skeleton"/>
<submeshnames>
<submeshname name="shaft" index="0"/>
<submeshname name="blade" index="1"/>
</submeshnames>
</mesh>
