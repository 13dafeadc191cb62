<mesh>
<submeshes>
<submesh material="GnomeCoat" usesharedvertices="false">
<faces count="58">
<face v1="0" v2="2" v3="1"/>
<face v1="0" v2="3" v3="2"/>
<face v1="0" v2="4" v3="3"/>
<face v1="0" v2="5" v3="4"/>
<face v1="0" v2="6" v3="5"/>
<face v1="0" v2="7" v3="6"/>
<face v1="0" v2="1" v3="7"/>
<face v1="1" v2="2" v3="9"/>
<face v1="1" v2="9" v3="8"/>
<face v1="2" v2="3" v3="10"/>
<face v1="2" v2="10" v3="9"/>
<face v1="3" v2="4" v3="11"/>
<face v1="3" v2="11" v3="10"/>
<face v1="4" v2="5" v3="12"/>
<face v1="4" v2="12" v3="11"/>
<face v1="5" v2="6" v3="13"/>
<face v1="5" v2="13" v3="12"/>
<face v1="6" v2="7" v3="14"/>
<face v1="6" v2="14" v3="13"/>
<face v1="7" v2="1" v3="8"/>
<face v1="7" v2="8" v3="14"/>
<face v1="8" v2="9" v3="15"/>
<face v1="9" v2="10" v3="15"/>
<face v1="10" v2="11" v3="15"/>
<face v1="11" v2="12" v3="15"/>
<face v1="12" v2="13" v3="15"/>
<face v1="13" v2="14" v3="15"/>
<face v1="14" v2="8" v3="15"/>
<face v1="16" v2="18" v3="17"/>
<face v1="16" v2="19" v3="18"/>
<face v1="16" v2="20" v3="19"/>
<face v1="16" v2="21" v3="20"/>
<face v1="16" v2="22" v3="21"/>
<face v1="16" v2="23" v3="22"/>
<face v1="16" v2="17" v3="23"/>
<face v1="17" v2="18" v3="24"/>
<face v1="18" v2="19" v3="24"/>
<face v1="19" v2="20" v3="24"/>
<face v1="20" v2="21" v3="24"/>
<face v1="21" v2="22" v3="24"/>
<face v1="22" v2="23" v3="24"/>
<face v1="23" v2="17" v3="24"/>
<face v1="25" v2="27" v3="26"/>
<face v1="25" v2="28" v3="27"/>
<face v1="25" v2="29" v3="28"/>
<face v1="25" v2="26" v3="29"/>
<face v1="26" v2="27" v3="30"/>
<face v1="27" v2="28" v3="30"/>
<face v1="28" v2="29" v3="30"/>
<face v1="29" v2="26" v3="30"/>
<face v1="31" v2="33" v3="32"/>
<face v1="31" v2="34" v3="33"/>
<face v1="31" v2="35" v3="34"/>
<face v1="31" v2="32" v3="35"/>
<face v1="32" v2="33" v3="36"/>
<face v1="33" v2="34" v3="36"/>
<face v1="34" v2="35" v3="36"/>
<face v1="35" v2="32" v3="36"/>
</faces>
<geometry vertexcount="37">
<vertexbuffer positions="true" normals="true" texture_coords="1">
<vertex><position x="0" y="0" z="4"/><normal x="0" y="0" z="-1"/><texcoord u="0" v="0"/></vertex>
<vertex><position x="0" y="-3.6" z="4"/><normal x="0.1127" y="-0.96661" z="-0.23012"/><texcoord u="0" v="0"/></vertex>
<vertex><position x="2.81459" y="-2.24456" z="4"/><normal x="0.826" y="-0.51456" z="-0.23012"/><texcoord u="0" v="0"/></vertex>
<vertex><position x="3.50974" y="0.80108" z="4"/><normal x="0.9173" y="0.32497" z="-0.23012"/><texcoord u="0" v="0"/></vertex>
<vertex><position x="1.56198" y="3.24349" z="4"/><normal x="0.31786" y="0.91979" z="-0.23012"/><texcoord u="0" v="0"/></vertex>
<vertex><position x="-1.56198" y="3.24349" z="4"/><normal x="-0.52094" y="0.82199" z="-0.23012"/><texcoord u="0" v="0"/></vertex>
<vertex><position x="-3.50974" y="0.80107" z="4"/><normal x="-0.96746" y="0.10522" z="-0.23012"/><texcoord u="0" v="0"/></vertex>
<vertex><position x="-2.81459" y="-2.24456" z="4"/><normal x="-0.68546" y="-0.69079" z="-0.23012"/><texcoord u="0" v="0"/></vertex>
<vertex><position x="0" y="-2.3" z="10"/><normal x="-0.17086" y="-0.92146" z="0.34887"/><texcoord u="0" v="0"/></vertex>
<vertex><position x="1.79821" y="-1.43403" z="10"/><normal x="0.6139" y="-0.7081" z="0.34887"/><texcoord u="0" v="0"/></vertex>
<vertex><position x="2.24233" y="0.5118" z="10"/><normal x="0.93638" y="0.03847" z="0.34887"/><texcoord u="0" v="0"/></vertex>
<vertex><position x="0.99793" y="2.07223" z="10"/><normal x="0.55374" y="0.75608" z="0.34887"/><texcoord u="0" v="0"/></vertex>
<vertex><position x="-0.99793" y="2.07223" z="10"/><normal x="-0.24587" y="0.90434" z="0.34887"/><texcoord u="0" v="0"/></vertex>
<vertex><position x="-2.24233" y="0.5118" z="10"/><normal x="-0.86034" y="0.37162" z="0.34887"/><texcoord u="0" v="0"/></vertex>
<vertex><position x="-1.79821" y="-1.43403" z="10"/><normal x="-0.82696" y="-0.44094" z="0.34887"/><texcoord u="0" v="0"/></vertex>
<vertex><position x="0" y="0" z="11.5"/><normal x="0" y="0" z="1"/><texcoord u="0" v="0"/></vertex>
<vertex><position x="0" y="0" z="14"/><normal x="0" y="0" z="-1"/><texcoord u="0" v="0"/></vertex>
<vertex><position x="0" y="-3.1" z="13.8"/><normal x="0" y="-0.97439" z="0.22486"/><texcoord u="0" v="0"/></vertex>
<vertex><position x="2.42368" y="-1.93282" z="13.8"/><normal x="0.77386" y="-0.61713" z="0.14242"/><texcoord u="0" v="0"/></vertex>
<vertex><position x="3.02228" y="0.68981" z="13.8"/><normal x="0.97365" y="0.22223" z="-0.05128"/><texcoord u="0" v="0"/></vertex>
<vertex><position x="1.34504" y="2.793" z="13.8"/><normal x="0.4248" y="0.8821" z="-0.20356"/><texcoord u="0" v="0"/></vertex>
<vertex><position x="-1.34504" y="2.793" z="13.8"/><normal x="-0.4248" y="0.8821" z="-0.20356"/><texcoord u="0" v="0"/></vertex>
<vertex><position x="-3.02228" y="0.68981" z="13.8"/><normal x="-0.97365" y="0.22223" z="-0.05128"/><texcoord u="0" v="0"/></vertex>
<vertex><position x="-2.42368" y="-1.93282" z="13.8"/><normal x="-0.77386" y="-0.61713" z="0.14242"/><texcoord u="0" v="0"/></vertex>
<vertex><position x="0" y="1.5" z="20.5"/><normal x="0" y="0" z="1"/><texcoord u="0" v="0"/></vertex>
<vertex><position x="4.2" y="0" z="6.2"/><normal x="0" y="0" z="-1"/><texcoord u="0" v="0"/></vertex>
<vertex><position x="4.2" y="-1.1" z="6.2"/><normal x="0" y="-1" z="0"/><texcoord u="0" v="0"/></vertex>
<vertex><position x="5.3" y="0" z="6.2"/><normal x="0.91707" y="0" z="0.39873"/><texcoord u="0" v="0"/></vertex>
<vertex><position x="4.2" y="1.1" z="6.2"/><normal x="0" y="1" z="0"/><texcoord u="0" v="0"/></vertex>
<vertex><position x="3.1" y="0" z="6.2"/><normal x="-0.91707" y="0" z="-0.39873"/><texcoord u="0" v="0"/></vertex>
<vertex><position x="2.2" y="0" z="10.8"/><normal x="0" y="0" z="1"/><texcoord u="0" v="0"/></vertex>
<vertex><position x="-4.2" y="0" z="6.2"/><normal x="0" y="0" z="-1"/><texcoord u="0" v="0"/></vertex>
<vertex><position x="-4.2" y="-1.1" z="6.2"/><normal x="0" y="-1" z="0"/><texcoord u="0" v="0"/></vertex>
<vertex><position x="-3.1" y="0" z="6.2"/><normal x="0.91707" y="0" z="-0.39873"/><texcoord u="0" v="0"/></vertex>
<vertex><position x="-4.2" y="1.1" z="6.2"/><normal x="0" y="1" z="0"/><texcoord u="0" v="0"/></vertex>
<vertex><position x="-5.3" y="0" z="6.2"/><normal x="-0.91707" y="0" z="0.39873"/><texcoord u="0" v="0"/></vertex>
<vertex><position x="-2.2" y="0" z="10.8"/><normal x="0" y="0" z="1"/><texcoord u="0" v="0"/></vertex>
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
<vertexboneassignment vertexindex="10" boneindex="0" weight="1"/>
<vertexboneassignment vertexindex="11" boneindex="0" weight="1"/>
<vertexboneassignment vertexindex="12" boneindex="0" weight="1"/>
<vertexboneassignment vertexindex="13" boneindex="0" weight="1"/>
<vertexboneassignment vertexindex="14" boneindex="0" weight="1"/>
<vertexboneassignment vertexindex="15" boneindex="1" weight="1"/>
<vertexboneassignment vertexindex="16" boneindex="1" weight="1"/>
<vertexboneassignment vertexindex="17" boneindex="1" weight="1"/>
<vertexboneassignment vertexindex="18" boneindex="1" weight="1"/>
<vertexboneassignment vertexindex="19" boneindex="1" weight="1"/>
<vertexboneassignment vertexindex="20" boneindex="1" weight="1"/>
<vertexboneassignment vertexindex="21" boneindex="1" weight="1"/>
<vertexboneassignment vertexindex="22" boneindex="1" weight="1"/>
<vertexboneassignment vertexindex="23" boneindex="1" weight="1"/>
<vertexboneassignment vertexindex="24" boneindex="1" weight="1"/>
<vertexboneassignment vertexindex="25" boneindex="2" weight="1"/>
<vertexboneassignment vertexindex="26" boneindex="2" weight="1"/>
<vertexboneassignment vertexindex="27" boneindex="2" weight="1"/>
<vertexboneassignment vertexindex="28" boneindex="2" weight="1"/>
<vertexboneassignment vertexindex="29" boneindex="2" weight="1"/>
<vertexboneassignment vertexindex="30" boneindex="2" weight="1"/>
<vertexboneassignment vertexindex="31" boneindex="3" weight="1"/>
<vertexboneassignment vertexindex="32" boneindex="3" weight="1"/>
<vertexboneassignment vertexindex="33" boneindex="3" weight="1"/>
<vertexboneassignment vertexindex="34" boneindex="3" weight="1"/>
<vertexboneassignment vertexindex="35" boneindex="3" weight="1"/>
<vertexboneassignment vertexindex="36" boneindex="3" weight="1"/>
</boneassignments>
</submesh>
<submesh material="GnomeSkin" usesharedvertices="false">
<faces count="45">
<face v1="0" v2="2" v3="1"/>
<face v1="0" v2="3" v3="2"/>
<face v1="0" v2="4" v3="3"/>
<face v1="0" v2="5" v3="4"/>
<face v1="0" v2="6" v3="5"/>
<face v1="0" v2="7" v3="6"/>
<face v1="0" v2="1" v3="7"/>
<face v1="1" v2="2" v3="9"/>
<face v1="1" v2="9" v3="8"/>
<face v1="2" v2="3" v3="10"/>
<face v1="2" v2="10" v3="9"/>
<face v1="3" v2="4" v3="11"/>
<face v1="3" v2="11" v3="10"/>
<face v1="4" v2="5" v3="12"/>
<face v1="4" v2="12" v3="11"/>
<face v1="5" v2="6" v3="13"/>
<face v1="5" v2="13" v3="12"/>
<face v1="6" v2="7" v3="14"/>
<face v1="6" v2="14" v3="13"/>
<face v1="7" v2="1" v3="8"/>
<face v1="7" v2="8" v3="14"/>
<face v1="15" v2="17" v3="16"/>
<face v1="15" v2="18" v3="17"/>
<face v1="15" v2="19" v3="18"/>
<face v1="15" v2="16" v3="19"/>
<face v1="16" v2="17" v3="20"/>
<face v1="17" v2="18" v3="20"/>
<face v1="18" v2="19" v3="20"/>
<face v1="19" v2="16" v3="20"/>
<face v1="21" v2="23" v3="22"/>
<face v1="21" v2="24" v3="23"/>
<face v1="21" v2="25" v3="24"/>
<face v1="21" v2="22" v3="25"/>
<face v1="22" v2="23" v3="26"/>
<face v1="23" v2="24" v3="26"/>
<face v1="24" v2="25" v3="26"/>
<face v1="25" v2="22" v3="26"/>
<face v1="27" v2="29" v3="28"/>
<face v1="27" v2="30" v3="29"/>
<face v1="27" v2="31" v3="30"/>
<face v1="27" v2="28" v3="31"/>
<face v1="28" v2="29" v3="32"/>
<face v1="29" v2="30" v3="32"/>
<face v1="30" v2="31" v3="32"/>
<face v1="31" v2="28" v3="32"/>
</faces>
<geometry vertexcount="33">
<vertexbuffer positions="true" normals="true" texture_coords="1">
<vertex><position x="0" y="0" z="10"/><normal x="0" y="0" z="-1"/><texcoord u="0" v="0"/></vertex>
<vertex><position x="0" y="-2.3" z="11.5"/><normal x="0.10687" y="-0.9025" z="-0.41722"/><texcoord u="0" v="0"/></vertex>
<vertex><position x="1.79821" y="-1.43403" z="11.5"/><normal x="0.77224" y="-0.47914" z="-0.41722"/><texcoord u="0" v="0"/></vertex>
<vertex><position x="2.24233" y="0.5118" z="11.5"/><normal x="0.85609" y="0.30502" z="-0.41722"/><texcoord u="0" v="0"/></vertex>
<vertex><position x="0.99793" y="2.07223" z="11.5"/><normal x="0.29529" y="0.85949" z="-0.41722"/><texcoord u="0" v="0"/></vertex>
<vertex><position x="-0.99793" y="2.07223" z="11.5"/><normal x="-0.48787" y="0.76675" z="-0.41722"/><texcoord u="0" v="0"/></vertex>
<vertex><position x="-2.24233" y="0.5118" z="11.5"/><normal x="-0.90365" y="0.09663" z="-0.41722"/><texcoord u="0" v="0"/></vertex>
<vertex><position x="-1.79821" y="-1.43403" z="11.5"/><normal x="-0.63897" y="-0.64626" z="-0.41722"/><texcoord u="0" v="0"/></vertex>
<vertex><position x="0" y="-2.4" z="14"/><normal x="-0.15402" y="-0.98728" z="-0.03949"/><texcoord u="0" v="0"/></vertex>
<vertex><position x="1.8764" y="-1.49638" z="14"/><normal x="0.67586" y="-0.73597" z="-0.03949"/><texcoord u="0" v="0"/></vertex>
<vertex><position x="2.33983" y="0.53405" z="14"/><normal x="0.9968" y="0.06953" z="-0.03949"/><texcoord u="0" v="0"/></vertex>
<vertex><position x="1.04132" y="2.16233" z="14"/><normal x="0.56713" y="0.82268" z="-0.03949"/><texcoord u="0" v="0"/></vertex>
<vertex><position x="-1.04132" y="2.16233" z="14"/><normal x="-0.2896" y="0.95633" z="-0.03949"/><texcoord u="0" v="0"/></vertex>
<vertex><position x="-2.33983" y="0.53405" z="14"/><normal x="-0.92825" y="0.36985" z="-0.03949"/><texcoord u="0" v="0"/></vertex>
<vertex><position x="-1.8764" y="-1.49638" z="14"/><normal x="-0.86791" y="-0.49514" z="-0.03949"/><texcoord u="0" v="0"/></vertex>
<vertex><position x="0" y="-1.5" z="13"/><normal x="0" y="1" z="0"/><texcoord u="0" v="0"/></vertex>
<vertex><position x="0" y="-2.9" z="12"/><normal x="0" y="0.13511" z="-0.99083"/><texcoord u="0" v="0"/></vertex>
<vertex><position x="0.8" y="-2.9" z="12.8"/><normal x="1" y="0" z="0"/><texcoord u="0" v="0"/></vertex>
<vertex><position x="0" y="-2.9" z="13.6"/><normal x="0" y="-0.13511" z="0.99083"/><texcoord u="0" v="0"/></vertex>
<vertex><position x="-0.8" y="-2.9" z="12.8"/><normal x="-1" y="0" z="0"/><texcoord u="0" v="0"/></vertex>
<vertex><position x="0" y="-3.7" z="12.7"/><normal x="0" y="-1" z="0"/><texcoord u="0" v="0"/></vertex>
<vertex><position x="4.5" y="0" z="4.6"/><normal x="0" y="0" z="-1"/><texcoord u="0" v="0"/></vertex>
<vertex><position x="4.4" y="-0.9" z="5.5"/><normal x="0" y="-1" z="0"/><texcoord u="0" v="0"/></vertex>
<vertex><position x="5.3" y="0" z="5.5"/><normal x="0.98894" y="0" z="0.14834"/><texcoord u="0" v="0"/></vertex>
<vertex><position x="4.4" y="0.9" z="5.5"/><normal x="0" y="1" z="0"/><texcoord u="0" v="0"/></vertex>
<vertex><position x="3.5" y="0" z="5.5"/><normal x="-0.98894" y="0" z="-0.14834"/><texcoord u="0" v="0"/></vertex>
<vertex><position x="4.2" y="0" z="6.6"/><normal x="0" y="0" z="1"/><texcoord u="0" v="0"/></vertex>
<vertex><position x="-4.5" y="0" z="4.6"/><normal x="0" y="0" z="-1"/><texcoord u="0" v="0"/></vertex>
<vertex><position x="-4.4" y="-0.9" z="5.5"/><normal x="0" y="-1" z="0"/><texcoord u="0" v="0"/></vertex>
<vertex><position x="-3.5" y="0" z="5.5"/><normal x="0.98894" y="0" z="-0.14834"/><texcoord u="0" v="0"/></vertex>
<vertex><position x="-4.4" y="0.9" z="5.5"/><normal x="0" y="1" z="0"/><texcoord u="0" v="0"/></vertex>
<vertex><position x="-5.3" y="0" z="5.5"/><normal x="-0.98894" y="0" z="0.14834"/><texcoord u="0" v="0"/></vertex>
<vertex><position x="-4.2" y="0" z="6.6"/><normal x="0" y="0" z="1"/><texcoord u="0" v="0"/></vertex>
</vertexbuffer>
</geometry>
<boneassignments>
<vertexboneassignment vertexindex="0" boneindex="1" weight="1"/>
<vertexboneassignment vertexindex="1" boneindex="1" weight="1"/>
<vertexboneassignment vertexindex="2" boneindex="1" weight="1"/>
<vertexboneassignment vertexindex="3" boneindex="1" weight="1"/>
<vertexboneassignment vertexindex="4" boneindex="1" weight="1"/>
<vertexboneassignment vertexindex="5" boneindex="1" weight="1"/>
<vertexboneassignment vertexindex="6" boneindex="1" weight="1"/>
<vertexboneassignment vertexindex="7" boneindex="1" weight="1"/>
<vertexboneassignment vertexindex="8" boneindex="1" weight="1"/>
<vertexboneassignment vertexindex="9" boneindex="1" weight="1"/>
<vertexboneassignment vertexindex="10" boneindex="1" weight="1"/>
<vertexboneassignment vertexindex="11" boneindex="1" weight="1"/>
<vertexboneassignment vertexindex="12" boneindex="1" weight="1"/>
<vertexboneassignment vertexindex="13" boneindex="1" weight="1"/>
<vertexboneassignment vertexindex="14" boneindex="1" weight="1"/>
<vertexboneassignment vertexindex="15" boneindex="1" weight="1"/>
<vertexboneassignment vertexindex="16" boneindex="1" weight="1"/>
<vertexboneassignment vertexindex="17" boneindex="1" weight="1"/>
<vertexboneassignment vertexindex="18" boneindex="1" weight="1"/>
<vertexboneassignment vertexindex="19" boneindex="1" weight="1"/>
<vertexboneassignment vertexindex="20" boneindex="1" weight="1"/>
<vertexboneassignment vertexindex="21" boneindex="2" weight="1"/>
<vertexboneassignment vertexindex="22" boneindex="2" weight="1"/>
<vertexboneassignment vertexindex="23" boneindex="2" weight="1"/>
<vertexboneassignment vertexindex="24" boneindex="2" weight="1"/>
<vertexboneassignment vertexindex="25" boneindex="2" weight="1"/>
<vertexboneassignment vertexindex="26" boneindex="2" weight="1"/>
<vertexboneassignment vertexindex="27" boneindex="3" weight="1"/>
<vertexboneassignment vertexindex="28" boneindex="3" weight="1"/>
<vertexboneassignment vertexindex="29" boneindex="3" weight="1"/>
<vertexboneassignment vertexindex="30" boneindex="3" weight="1"/>
<vertexboneassignment vertexindex="31" boneindex="3" weight="1"/>
<vertexboneassignment vertexindex="32" boneindex="3" weight="1"/>
</boneassignments>
</submesh>
<submesh material="GnomeBeard" usesharedvertices="false">
<faces count="10">
<face v1="0" v2="2" v3="1"/>
<face v1="0" v2="3" v3="2"/>
<face v1="0" v2="4" v3="3"/>
<face v1="0" v2="5" v3="4"/>
<face v1="0" v2="1" v3="5"/>
<face v1="1" v2="2" v3="6"/>
<face v1="2" v2="3" v3="6"/>
<face v1="3" v2="4" v3="6"/>
<face v1="4" v2="5" v3="6"/>
<face v1="5" v2="1" v3="6"/>
</faces>
<geometry vertexcount="7">
<vertexbuffer positions="true" normals="true" texture_coords="1">
<vertex><position x="0" y="-3.6" z="6.8"/><normal x="0" y="0" z="-1"/><texcoord u="0" v="0"/></vertex>
<vertex><position x="0" y="-3.4" z="11.2"/><normal x="0" y="-0.94027" z="0.34044"/><texcoord u="0" v="0"/></vertex>
<vertex><position x="1.99722" y="-1.94894" z="11.2"/><normal x="0.94516" y="-0.3071" z="0.11119"/><texcoord u="0" v="0"/></vertex>
<vertex><position x="1.23435" y="0.39894" z="11.2"/><normal x="0.56408" y="0.77639" z="-0.28111"/><texcoord u="0" v="0"/></vertex>
<vertex><position x="-1.23435" y="0.39894" z="11.2"/><normal x="-0.56408" y="0.77639" z="-0.28111"/><texcoord u="0" v="0"/></vertex>
<vertex><position x="-1.99722" y="-1.94894" z="11.2"/><normal x="-0.94516" y="-0.3071" z="0.11119"/><texcoord u="0" v="0"/></vertex>
<vertex><position x="0" y="-1.5" z="12.6"/><normal x="0" y="0" z="1"/><texcoord u="0" v="0"/></vertex>
</vertexbuffer>
</geometry>
<boneassignments>
<vertexboneassignment vertexindex="0" boneindex="0" weight="1"/>
<vertexboneassignment vertexindex="1" boneindex="1" weight="1"/>
<vertexboneassignment vertexindex="2" boneindex="1" weight="1"/>
<vertexboneassignment vertexindex="3" boneindex="1" weight="1"/>
<vertexboneassignment vertexindex="4" boneindex="1" weight="1"/>
<vertexboneassignment vertexindex="5" boneindex="1" weight="1"/>
<vertexboneassignment vertexindex="6" boneindex="1" weight="1"/>
</boneassignments>
</submesh>
<submesh material="GnomeLeather" usesharedvertices="false">
<faces count="40">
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
<face v1="5" v2="6" v3="10"/>
<face v1="5" v2="10" v3="9"/>
<face v1="6" v2="7" v3="11"/>
<face v1="6" v2="11" v3="10"/>
<face v1="7" v2="8" v3="12"/>
<face v1="7" v2="12" v3="11"/>
<face v1="8" v2="5" v3="9"/>
<face v1="8" v2="9" v3="12"/>
<face v1="13" v2="15" v3="14"/>
<face v1="13" v2="16" v3="15"/>
<face v1="13" v2="17" v3="16"/>
<face v1="13" v2="14" v3="17"/>
<face v1="14" v2="15" v3="19"/>
<face v1="14" v2="19" v3="18"/>
<face v1="15" v2="16" v3="20"/>
<face v1="15" v2="20" v3="19"/>
<face v1="16" v2="17" v3="21"/>
<face v1="16" v2="21" v3="20"/>
<face v1="17" v2="14" v3="18"/>
<face v1="17" v2="18" v3="21"/>
<face v1="18" v2="19" v3="23"/>
<face v1="18" v2="23" v3="22"/>
<face v1="19" v2="20" v3="24"/>
<face v1="19" v2="24" v3="23"/>
<face v1="20" v2="21" v3="25"/>
<face v1="20" v2="25" v3="24"/>
<face v1="21" v2="18" v3="22"/>
<face v1="21" v2="22" v3="25"/>
</faces>
<geometry vertexcount="26">
<vertexbuffer positions="true" normals="true" texture_coords="1">
<vertex><position x="1.5" y="-0.6" z="0"/><normal x="0" y="0" z="-1"/><texcoord u="0" v="0"/></vertex>
<vertex><position x="1.5" y="-2.2" z="0"/><normal x="0.21429" y="-0.9762" z="0.03333"/><texcoord u="0" v="0"/></vertex>
<vertex><position x="3.1" y="-0.6" z="0"/><normal x="0.893" y="0.19603" z="-0.40512"/><texcoord u="0" v="0"/></vertex>
<vertex><position x="1.5" y="1" z="0"/><normal x="-0.17169" y="0.78213" z="-0.599"/><texcoord u="0" v="0"/></vertex>
<vertex><position x="-0.1" y="-0.6" z="0"/><normal x="-0.9426" y="-0.20691" z="-0.26209"/><texcoord u="0" v="0"/></vertex>
<vertex><position x="1.5" y="-0.9" z="1.5"/><normal x="0.04245" y="-0.95519" z="0.29293"/><texcoord u="0" v="0"/></vertex>
<vertex><position x="2.4" y="0" z="1.5"/><normal x="0.97435" y="0.0433" z="0.22085"/><texcoord u="0" v="0"/></vertex>
<vertex><position x="1.5" y="0.9" z="1.5"/><normal x="-0.0444" y="0.999" z="0.00444"/><texcoord u="0" v="0"/></vertex>
<vertex><position x="0.6" y="0" z="1.5"/><normal x="-0.99548" y="-0.04424" z="0.08406"/><texcoord u="0" v="0"/></vertex>
<vertex><position x="1.5" y="-1" z="4.5"/><normal x="-0.29625" y="-0.95458" z="-0.03182"/><texcoord u="0" v="0"/></vertex>
<vertex><position x="2.5" y="0" z="4.5"/><normal x="0.95458" y="-0.29625" z="-0.03182"/><texcoord u="0" v="0"/></vertex>
<vertex><position x="1.5" y="1" z="4.5"/><normal x="0.29625" y="0.95458" z="-0.03182"/><texcoord u="0" v="0"/></vertex>
<vertex><position x="0.5" y="0" z="4.5"/><normal x="-0.95458" y="0.29625" z="-0.03182"/><texcoord u="0" v="0"/></vertex>
<vertex><position x="-1.5" y="-0.6" z="0"/><normal x="0" y="0" z="-1"/><texcoord u="0" v="0"/></vertex>
<vertex><position x="-1.5" y="-2.2" z="0"/><normal x="0.21429" y="-0.9762" z="0.03333"/><texcoord u="0" v="0"/></vertex>
<vertex><position x="0.1" y="-0.6" z="0"/><normal x="0.893" y="0.19602" z="-0.40512"/><texcoord u="0" v="0"/></vertex>
<vertex><position x="-1.5" y="1" z="0"/><normal x="-0.17169" y="0.78213" z="-0.599"/><texcoord u="0" v="0"/></vertex>
<vertex><position x="-3.1" y="-0.6" z="0"/><normal x="-0.9426" y="-0.20691" z="-0.26209"/><texcoord u="0" v="0"/></vertex>
<vertex><position x="-1.5" y="-0.9" z="1.5"/><normal x="0.04245" y="-0.95519" z="0.29293"/><texcoord u="0" v="0"/></vertex>
<vertex><position x="-0.6" y="0" z="1.5"/><normal x="0.97435" y="0.0433" z="0.22085"/><texcoord u="0" v="0"/></vertex>
<vertex><position x="-1.5" y="0.9" z="1.5"/><normal x="-0.0444" y="0.999" z="0.00444"/><texcoord u="0" v="0"/></vertex>
<vertex><position x="-2.4" y="0" z="1.5"/><normal x="-0.99548" y="-0.04424" z="0.08406"/><texcoord u="0" v="0"/></vertex>
<vertex><position x="-1.5" y="-1" z="4.5"/><normal x="-0.29625" y="-0.95458" z="-0.03182"/><texcoord u="0" v="0"/></vertex>
<vertex><position x="-0.5" y="0" z="4.5"/><normal x="0.95458" y="-0.29625" z="-0.03182"/><texcoord u="0" v="0"/></vertex>
<vertex><position x="-1.5" y="1" z="4.5"/><normal x="0.29625" y="0.95458" z="-0.03182"/><texcoord u="0" v="0"/></vertex>
<vertex><position x="-2.5" y="0" z="4.5"/><normal x="-0.95458" y="0.29625" z="-0.03182"/><texcoord u="0" v="0"/></vertex>
</vertexbuffer>
</geometry>
<boneassignments>
<vertexboneassignment vertexindex="0" boneindex="4" weight="1"/>
<vertexboneassignment vertexindex="1" boneindex="4" weight="1"/>
<vertexboneassignment vertexindex="2" boneindex="4" weight="1"/>
<vertexboneassignment vertexindex="3" boneindex="4" weight="1"/>
<vertexboneassignment vertexindex="4" boneindex="4" weight="1"/>
<vertexboneassignment vertexindex="5" boneindex="4" weight="1"/>
<vertexboneassignment vertexindex="6" boneindex="4" weight="1"/>
<vertexboneassignment vertexindex="7" boneindex="4" weight="1"/>
<vertexboneassignment vertexindex="8" boneindex="4" weight="1"/>
<vertexboneassignment vertexindex="9" boneindex="0" weight="1"/>
<vertexboneassignment vertexindex="10" boneindex="0" weight="1"/>
<vertexboneassignment vertexindex="11" boneindex="0" weight="1"/>
<vertexboneassignment vertexindex="12" boneindex="0" weight="1"/>
<vertexboneassignment vertexindex="13" boneindex="5" weight="1"/>
<vertexboneassignment vertexindex="14" boneindex="5" weight="1"/>
<vertexboneassignment vertexindex="15" boneindex="5" weight="1"/>
<vertexboneassignment vertexindex="16" boneindex="5" weight="1"/>
<vertexboneassignment vertexindex="17" boneindex="5" weight="1"/>
<vertexboneassignment vertexindex="18" boneindex="5" weight="1"/>
<vertexboneassignment vertexindex="19" boneindex="5" weight="1"/>
<vertexboneassignment vertexindex="20" boneindex="5" weight="1"/>
<vertexboneassignment vertexindex="21" boneindex="5" weight="1"/>
<vertexboneassignment vertexindex="22" boneindex="0" weight="1"/>
<vertexboneassignment vertexindex="23" boneindex="0" weight="1"/>
<vertexboneassignment vertexindex="24" boneindex="0" weight="1"/>
<vertexboneassignment vertexindex="25" boneindex="0" weight="1"/>
</boneassignments>
</submesh>
</submeshes>
<skeletonlink name="old_gnome.skeleton"/>
<submeshnames>
<submeshname name="coat" index="0"/>
<submeshname name="skin" index="1"/>
<submeshname name="beard" index="2"/>
<submeshname name="boots" index="3"/>
</submeshnames>
</mesh>
