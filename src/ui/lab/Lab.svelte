<script lang="ts"></script>

<h1>Lab</h1>
