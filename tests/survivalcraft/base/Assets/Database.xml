<!-- Made up for the tests. Only the GUID of the loot component is the game's. -->
<Database>
  <DatabaseObjectTypes>
    <DatabaseObjectType Name="Root" AllowedNestingParents="" AllowedInheritanceParents="" />
    <DatabaseObjectType Name="Folder" AllowedNestingParents="Root,Folder" AllowedInheritanceParents="" />
    <DatabaseObjectType Name="ProjectTemplate" AllowedNestingParents="Root,Folder" AllowedInheritanceParents="ProjectTemplate" />
    <DatabaseObjectType Name="MemberSubsystemTemplate" AllowedNestingParents="ProjectTemplate" AllowedInheritanceParents="" />
    <DatabaseObjectType Name="EntityTemplate" AllowedNestingParents="Root,Folder" AllowedInheritanceParents="EntityTemplate" />
    <DatabaseObjectType Name="ComponentTemplate" AllowedNestingParents="Root,Folder" AllowedInheritanceParents="ComponentTemplate" />
    <DatabaseObjectType Name="MemberComponentTemplate" AllowedNestingParents="EntityTemplate" AllowedInheritanceParents="ComponentTemplate" />
    <DatabaseObjectType Name="ParameterSet" AllowedNestingParents="ComponentTemplate,MemberComponentTemplate,ParameterSet" AllowedInheritanceParents="" />
    <DatabaseObjectType Name="Parameter" AllowedNestingParents="ComponentTemplate,MemberComponentTemplate,ParameterSet" AllowedInheritanceParents="" />
  </DatabaseObjectTypes>
  <DatabaseObjects>
    <ComponentTemplate Name="Loot" Guid="8547d74d-d347-4744-a839-14adf11731d0">
      <Parameter Name="Class" Type="string" Value="Game.ComponentLoot" />
      <ParameterSet Name="Loot" />
      <ParameterSet Name="LootOnFire" />
    </ComponentTemplate>
    <ProjectTemplate Name="Project" Guid="00000000-0000-4000-8000-000000000001">
      <MemberSubsystemTemplate Name="ThrownBehavior" />
    </ProjectTemplate>
    <Folder Name="Animals" Guid="00000000-0000-4000-8000-000000000002">
      <EntityTemplate Name="Yak" Guid="00000000-0000-4000-8000-000000000003">
        <MemberComponentTemplate Name="Loot" Guid="00000000-0000-4000-8000-000000000004" InheritanceParent="8547d74d-d347-4744-a839-14adf11731d0">
          <ParameterSet Name="Loot" Guid="00000000-0000-4000-8000-000000000005">
            <Parameter Name="1" Guid="00000000-0000-4000-8000-000000000006" Type="string" Value="FurBlock;2;4" />
            <Parameter Name="2" Guid="00000000-0000-4000-8000-000000000007" Type="string" Value="BoneBlock;1;1;0.25" />
          </ParameterSet>
          <ParameterSet Name="LootOnFire" Guid="00000000-0000-4000-8000-000000000008">
            <Parameter Name="1" Type="string" Value="BoneBlock;2;2" />
          </ParameterSet>
        </MemberComponentTemplate>
      </EntityTemplate>
      <EntityTemplate Name="Yak_White" Guid="00000000-0000-4000-8000-000000000009" InheritanceParent="00000000-0000-4000-8000-000000000003" />
    </Folder>
  </DatabaseObjects>
</Database>
